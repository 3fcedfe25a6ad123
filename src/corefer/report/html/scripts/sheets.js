// The tabs of tables: headings that stay in view, and a score with its signature on a click.

function startSheets() {
  const bar = document.querySelector(".top");
  const frames = [...document.querySelectorAll(".sheet .scrolls:has(thead)")];
  const titleOf = (frame) => frame.parentNode.querySelector(":scope > h3");
  const roomAbove = (frame) => bar.offsetHeight + (titleOf(frame)?.offsetHeight ?? 0);

  // Nothing can stick to the window from within a frame that scrolls sideways, so there it is moved.
  function follow() {
    for (const frame of frames) {
      const head = frame.querySelector("thead");
      const { top, height } = frame.getBoundingClientRect();
      const shift = Math.max(0, Math.min(roomAbove(frame) - top, height - head.offsetHeight));
      head.style.translate = frame.classList.contains("fits") ? "" : `0 ${shift}px`;
    }
  }
  const sizes = new ResizeObserver(() => {
    document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`);
    for (const frame of frames) {
      frame.classList.toggle("fits", frame.firstElementChild.offsetWidth <= frame.clientWidth);
      frame.style.setProperty("--above", `${roomAbove(frame)}px`);
      frame.style.setProperty("--head", `${frame.querySelector("thead").offsetHeight}px`);
    }
    follow();
  });
  for (const node of [bar, ...frames]) sizes.observe(node);
  addEventListener("scroll", follow, { passive: true });

  const dialog = document.getElementById("score");
  addEventListener("click", ({ target }) => {
    if (target === dialog) dialog.close();
    if (!target.matches("button.score")) return;
    const { about, figures, signature } = target.dataset;
    const close = { type: "button", onclick: () => dialog.close() };
    const parts = [el("p.kicker", about), el("h3", figures), el("code", signature)];
    fill(dialog, el("div.card", parts, el("button.more", close, "Close"))).showModal();
  });
}
