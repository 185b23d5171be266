// Lists the texts of the page in order, each with what hides it. It goes by Chromium's own layout and computed styles.
(() => {
  const everything = document.createElement("style");
  everything.textContent = "*{pointer-events:auto!important;scroll-behavior:auto!important}";
  document.head?.append(everything);
  for (const animation of document.getAnimations()) {
    try { animation.finish(); } catch { animation.cancel(); } // an endless one cannot finish
  }

  const styles = new Map();
  const style = (e) => styles.get(e) ?? styles.set(e, getComputedStyle(e)).get(e);
  const parent = (n) => n.assignedSlot ?? n.parentElement ?? n.parentNode?.host;
  const lineage = (e) => (e ? [e, ...lineage(parent(e))] : []);
  const isRoot = (e) => e === document.documentElement || e === document.body;

  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const painted = new Map();
  function paint(colours) {
    const key = colours.join();
    if (!painted.has(key)) {
      for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
      painted.set(key, [...canvas.getImageData(0, 0, 1, 1).data]);
    }
    return painted.get(key);
  }

  // cropped returns what is left of a box after the ancestors that clip it. Those that scroll can bring any part into view.
  function cropped(box, ancestors) {
    let { left, top, right, bottom } = box;
    let escapes = ""; // the position of the box so far, which may take it out of an ancestor's reach
    for (const e of ancestors.filter((e) => !isRoot(e))) {
      const s = style(e);
      const contains = !escapes || s.transform !== "none" || (escapes === "absolute" && s.position !== "static");
      if (!contains || s.display === "contents") continue;
      escapes = s.position === "absolute" || s.position === "fixed" ? s.position : "";
      if (!escapes && (s.overflow === "visible" || /^(inline|table-row.*)$/.test(s.display))) continue;
      const r = e.getBoundingClientRect();
      if (/auto|scroll/.test(s.overflowX)) [left, right] = [r.left, r.right];
      else if (s.overflowX !== "visible") [left, right] = [Math.max(left, r.left), Math.min(right, r.right)];
      if (/auto|scroll/.test(s.overflowY)) [top, bottom] = [r.top, r.bottom];
      else if (s.overflowY !== "visible") [top, bottom] = [Math.max(top, r.top), Math.min(bottom, r.bottom)];
      if (right - left <= 1 || bottom - top <= 1) break;
    }
    return { left, top, right, bottom };
  }

  // stackAt returns the elements that are painted in the middle of a box, topmost first.
  function stackAt(box, e) {
    const x = (box.left + box.right) / 2, y = (box.top + box.bottom) / 2;
    scrollTo(x - innerWidth / 2, y - innerHeight / 2);
    const stack = e.getRootNode().elementsFromPoint(x - scrollX, y - scrollY);
    scrollTo(0, 0);
    return stack;
  }

  function blends(e, behind) {
    const s = style(e);
    if (s.textShadow !== "none" || parseFloat(s.webkitTextStrokeWidth) > 0) return false;
    const layers = [];
    for (const other of behind) {
      if (style(other).backgroundImage !== "none" || /^(IMG|VIDEO|CANVAS)$/.test(other.tagName)) {
        if (style(other).backgroundClip === "text" || s.webkitTextFillColor !== "rgba(0, 0, 0, 0)") return false;
      }
      layers.unshift(style(other).backgroundColor);
      if (layers[0].startsWith("rgb(")) break;
    }
    const scheme = style(document.documentElement).colorScheme + document.querySelector("meta[name=color-scheme]")?.content;
    layers.unshift(/dark/.test(scheme) && !/light/.test(scheme) ? "#121212" : "#fff");
    const paper = paint(layers), ink = paint([...layers, s.webkitTextFillColor]);
    return paper.every((channel, i) => Math.abs(channel - ink[i]) <= 13);
  }

  function hiddenBy(node) {
    const e = parent(node), ancestors = lineage(e), s = style(e);
    const range = document.createRange();
    range.selectNodeContents(node);
    const boxes = [...range.getClientRects()];
    if (ancestors.some((a, i) => a.matches("details:not([open])") && ancestors[i - 1]?.tagName !== "SUMMARY")) return "details";
    const boxed = ancestors.find((a) => style(a).display !== "contents");
    const skips = style(boxed).contentVisibility === "hidden" && style(boxed).display !== "inline";
    if (!boxed.checkVisibility() || skips || (!boxes.length && parseFloat(s.fontSize) > 2)) return "display";
    if (s.visibility !== "visible") return "visibility";
    const opacity = (a) => style(a).opacity * (/opacity\(([\d.]+)\)/.exec(style(a).filter)?.[1] ?? 1);
    if (ancestors.reduce((product, a) => product * opacity(a), 1) <= 0.05) return "opacity";
    if (parseFloat(s.fontSize) <= 2) return "size";

    const page = document.scrollingElement ?? document.documentElement;
    const onPage = (b) => b.right > 0 && b.bottom > 0 && b.left < page.scrollWidth && b.top < Math.max(page.scrollHeight, document.body.scrollHeight);
    const left = boxes.map((b) => cropped(b, ancestors)).filter((b) => b.right - b.left > 1 && b.bottom - b.top > 1);
    if (!left.length) return "overflow";
    const box = left.find(onPage);
    if (!box) return "position";
    const isClipped = ancestors.some((a) => style(a).clipPath !== "none" || style(a).clip !== "auto");
    if (isClipped && !stackAt(box, e).some((hit) => hit === e || e.contains(hit))) return "clip";
    if (blends(e, ancestors)) {
      const stack = stackAt(box, e);
      if (!stack.includes(e) || blends(e, [...stack.slice(stack.indexOf(e)), document.body, document.documentElement])) return "colour";
    }
    return "";
  }

  const texts = [];
  function walk(root) {
    if (root.shadowRoot) walk(root.shadowRoot);
    let run = null; // comments do not part a text
    for (const n of root.childNodes) {
      if (n.nodeType === Node.TEXT_NODE) {
        if (!run) texts.push((run = { text: "" }));
        if (n.data.trim() && !run.text.trim()) run.hiddenBy = hiddenBy(n);
        run.text += n.data;
      } else if (n.nodeType === Node.ELEMENT_NODE) {
        run = null;
        if (!/^(script|style|svg|select|datalist|textarea|iframe|title|video|audio|canvas|object)$/.test(n.localName)) walk(n);
      }
    }
  }
  if (document.body) walk(document.body);
  return texts.filter((t) => t.text.trim());
})();
