export { dot, frame, gridX, gridY, line, plot, rect } from "@observablehq/plot";
