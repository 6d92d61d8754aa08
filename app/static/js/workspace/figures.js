// Sends a learner's picture to the site, which names it for their answer.
import { requestJson } from "../requests.js";

const [LONGEST_SIDE, QUALITY, UPLOAD_MS] = [2000, 0.85, 120_000];

export const figureAddress = (answer) => `/api/figures/${encodeURIComponent(answer.replace("figure:", ""))}`;

export async function uploadFigure(exercise, file, mostBytes) {
  const picture = Object.assign(new Image(), { src: await dataUrl(file) });
  await picture.decode().catch(() => {
    throw new Error(`“${file.name}” is not a picture that this browser can show. Save it as a PNG or a JPEG.`);
  });
  const data = encoded(picture, mostBytes);
  return (await requestJson(`/api/exercises/${exercise}/figures`, { data }, { timeoutMs: UPLOAD_MS })).answer;
}

function dataUrl(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`“${file.name}” could not be read.`));
    reader.readAsDataURL(file);
  });
}

// Drawing it anew also drops what a camera has recorded in the file, such as where it was.
function encoded(picture, mostBytes) {
  for (let scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height)); ; scale *= 0.8) {
    const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, width, height);
    context.drawImage(picture, 0, 0, width, height);
    for (const type of ["image/png", "image/jpeg"]) {
      const data = canvas.toDataURL(type, QUALITY).split(",")[1];
      if (data.length * 0.75 <= mostBytes) return data;
    }
  }
}
