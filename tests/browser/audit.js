// Runs axe-core on one drawing of the page. It reads the document over many tasks, so later drawings wait for it.
async () => {
  const nextFrame = requestAnimationFrame;
  const waiting = [];
  window.requestAnimationFrame = (draw) => waiting.push(draw);
  try {
    await new Promise((drawn) => nextFrame(drawn));
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return { violations, width: document.documentElement.scrollWidth };
  } finally {
    window.requestAnimationFrame = nextFrame;
    for (const draw of waiting) nextFrame(draw);
  }
}
