"""An image in; ranked fair grids out."""
