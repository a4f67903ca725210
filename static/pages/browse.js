import { showProgress } from "../site/tiles.js";

showProgress();
