/** Writes `assets/icons/`: the logo's kunai, thrown through its own sparks. */
import { chromium } from 'playwright-core';
import { findChromium } from '../main/server/browsers';

/** Linux desktops find an icon by its size, and seldom look for one as large as macOS wants. */
const sides = { 'icon.png': 1024, '256x256.png': 256 };

/** Evenly spread from 0 to 1, and the same each time. */
const spread = (index: number, step: number): number => (index * step) % 1;

/** Shed by the blade's two edges. Like the kunai, they are laid out along x, with its tip to the right. */
function spark(index: number): string {
  const [age, fan, weight] = [0.754878, 0.56984, 0.414214].map((step) => spread((index >> 1) + (index % 2) * 20, step));
  const slope = (index % 2 === 0 ? 1 : -1) * (0.2 + 0.5 * fan);
  const behindTip = 250 + 380 * age;
  const [x, y] = [400 - behindTip, slope * behindTip + Math.sign(slope) * 26];
  const [length, width] = [26 + 62 * weight * (1.1 - age), (3.5 + 5 * weight) * (1.15 - age)];
  const turn = (-Math.atan(slope) * 180) / Math.PI;
  const color = `hsl(${44 - 30 * age} 100% ${80 - 26 * age}%)`;
  return `<ellipse rx="${length / 2}" ry="${width}" fill="${color}" transform="translate(${x} ${y}) rotate(${turn})"/>`;
}

const sparks = Array.from({ length: 28 }, (_, index) => spark(index)).join('');
const wraps = [-218, -182, -146, -110].map((x) => `<path d="m${x} 27 18-54"/>`).join('');

// The tile has the size and corners that macOS expects of an icon.
const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1024 1024" style="position: fixed; inset: 0">
  <linearGradient id="tile" x2="0" y2="1"><stop stop-color="#2b2d37"/><stop offset="1" stop-color="#101116"/></linearGradient>
  <radialGradient id="heat"><stop stop-color="#f0701c" stop-opacity=".55"/><stop offset="1" stop-color="#c03010" stop-opacity="0"/></radialGradient>
  <linearGradient id="lit"><stop stop-color="#ffb851"/><stop offset="1" stop-color="#fff3d0"/></linearGradient>
  <linearGradient id="shaded"><stop stop-color="#d9621a"/><stop offset="1" stop-color="#ffa93c"/></linearGradient>
  <linearGradient id="steel" x2="0" y2="1"><stop stop-color="#eceef5"/><stop offset="1" stop-color="#8e92a3"/></linearGradient>
  <filter id="glow" x="-50%" y="-50%" width="200%" height="200%"><feGaussianBlur stdDeviation="10"/></filter>
  <clipPath id="inside"><rect x="100" y="100" width="824" height="824" rx="185"/></clipPath>
  <g clip-path="url(#inside)">
    <rect width="1024" height="1024" fill="url(#tile)"/>
    <g transform="translate(512 512) rotate(-45)">
      <ellipse cx="130" rx="470" ry="380" fill="url(#heat)"/>
      <g filter="url(#glow)">${sparks}</g>${sparks}
      <rect x="-268" y="-27" width="230" height="54" fill="url(#steel)"/>
      <g stroke="#23252d" stroke-width="9">${wraps}</g>
      <circle cx="-330" r="64" fill="none" stroke="url(#steel)" stroke-width="32"/>
      <path d="M430 0 70-112-90 0 70 112z" fill="#ff9a30" filter="url(#glow)"/>
      <path d="M430 0 70-112-90 0z" fill="url(#lit)"/>
      <path d="M430 0 70 112-90 0z" fill="url(#shaded)"/>
    </g>
    <rect x="100" y="100" width="824" height="824" rx="185" fill="none" stroke="#fff2" stroke-width="8"/>
  </g>
</svg>`;

const browser = await chromium.launch({ executablePath: findChromium() });
try {
  for (const [name, side] of Object.entries(sides)) {
    const page = await browser.newPage({ viewport: { width: side, height: side } });
    await page.setContent(icon);
    await page.screenshot({ path: `assets/icons/${name}`, omitBackground: true });
  }
} finally {
  await browser.close();
}
