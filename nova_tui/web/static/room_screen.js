// Fits the room's screen: each part gets the largest text at which all of it shows. Plain ES2018, for TVs.
"use strict";

(() => {
  const screen = document.getElementById("room");
  const SMALLEST_PX = 4;
  const SHRINK = 0.94;

  const overflows = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;

  function fit() {
    if (!screen.offsetHeight) return;
    for (const part of screen.querySelectorAll("[data-fit]")) {
      part.style.fontSize = "";
      let size = parseFloat(getComputedStyle(part).fontSize);
      while (overflows(part) && size > SMALLEST_PX) {
        size *= SHRINK;
        part.style.fontSize = `${size}px`;
      }
    }
  }

  new MutationObserver(fit).observe(screen, { childList: true });
  // Its size also changes when the row of seats or the offline notice comes or goes.
  new ResizeObserver(fit).observe(screen);
})();
