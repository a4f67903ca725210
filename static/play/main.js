import { byId, pageData, showPage } from "../site/dom.js";
import { showProgress } from "../site/tiles.js";
import { Coach } from "./coach.js";
import { bindControls } from "./controls.js";
import { Finish } from "./finish.js";
import { Game } from "./game.js";
import { watchForNewDay } from "./newday.js";
import { bindSpeech } from "./speech.js";

const puzzle = pageData("puzzle");
const game = new Game(byId("board"), puzzle);
const coach = new Coach(game);
new Finish(game, coach);
bindControls(game, coach);
bindSpeech(game, coach);
if (!puzzle.preview) watchForNewDay(puzzle);
game.resume();
showProgress();
showPage();
