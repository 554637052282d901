const CIRCLE = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";

const PATHS = {
  key: "M8 11a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M11.3 12.2L20 3.5M16.5 7l3 3",
  vote: "M7 14V4h10v10M4 14h16v6H4zM9.8 9l1.6 1.6l2.8-3.2",
  sign: "M4 20l1-4.5L16.5 4L20 7.5L8.5 19zM14 6.5l3.5 3.5",
  verify: "M12 3l7.5 3v6c0 4.5-3 7.5-7.5 9c-4.5-1.5-7.5-4.5-7.5-9V6zM9 12l2.2 2.2L15 10",
  receipt: "M6 3h12v18l-3-2l-3 2l-3-2l-3 2zM9.5 8.5h5M9.5 12.5h5",
  count: "M4 20h16M7 16v-4M12 16V5M17 16V9",
  "trustee-key": "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3M12 14.5v2",
  trustee: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3l-3 3M18 14l3 3l-3 3",
  good: `${CIRCLE}M8.3 12.2l2.6 2.6l4.8-5.3`,
  info: `${CIRCLE}M12 11v5M12 8v.1`,
  warning: "M12 4l9 16H3zM12 10.5v4M12 17.3v.1",
  bad: `${CIRCLE}M9 9l6 6M15 9l-6 6`,
  tick: "M6 12.5l4 4l8-9",
  back: "M14.5 6l-6 6l6 6",
  add: "M12 6v12M6 12h12",
  remove: "M7 7l10 10M17 7L7 17",
  save: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14",
  send: "M21 3L10.5 13.5M21 3l-6.5 18l-4-7.5L3 9.5z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): SVGElement {
  const make = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
