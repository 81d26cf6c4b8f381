// A bench as an audience sees it.

/** The bench is laid out at this width and then enlarged, lines and type alike. */
const BENCH_WIDTH = 960;

/** @param {{width: number}} room */
export function enlargement({ width }) {
  return Math.max(1, width / BENCH_WIDTH);
}

/** Leaves out what only the person at the bench needs. @param {Document} page */
export function pareDown(page) {
  page.body?.classList.add("presented");
  page.head?.append(
    Object.assign(page.createElement("link"), { rel: "stylesheet", href: "/static/css/presented.css" }),
  );
}
