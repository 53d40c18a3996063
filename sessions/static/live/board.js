// Pieces glide along the track, field by field, from where they stood to where the server now puts them.
const PER_FIELD_MS = 280;
const AFTER_REVEAL_MS = 1100;

const glides = []; // by seat

export function piecePlaces(region) {
  return [...region.querySelectorAll("[data-piece]")].map((piece) => ({
    position: Number(piece.dataset.position),
    transform: transformOf(piece),
  }));
}

export function glide(region, before) {
  if (!region.animate || matchMedia("(prefers-reduced-motion: reduce)").matches) return; // Safari has it from 13.4
  const fields = [...document.querySelectorAll("[data-field]")];
  const pieces = region.querySelectorAll("[data-piece]");
  const after = piecePlaces(region);
  const anyMoved = before.some((from, seat) => !after[seat] || from.position !== after[seat].position);
  after.forEach((to, seat) => {
    const from = before[seat];
    if (!from || from.transform === to.transform) return;
    const distance = Math.abs(to.position - from.position);
    const direction = Math.sign(to.position - from.position);
    const between = Array.from({ length: Math.max(0, distance - 1) }, (_, step) =>
      transformOf(fields[(from.position + direction * (step + 1)) % fields.length]));
    glides[seat] = pieces[seat].animate(
      [from.transform, ...between, to.transform].map((transform) => ({ transform, easing: "ease-in-out" })),
      { duration: PER_FIELD_MS * Math.max(1, distance), delay: anyMoved ? AFTER_REVEAL_MS : 0, fill: "backwards" },
    );
  });
}

// A reveal may take the board's place on a projector. The pieces then wait until they can be seen.
export function glideWhenSeen(board) {
  glides.forEach((each) => {
    const isSeen = board.getClientRects().length > 0;
    if (isSeen && each.playState === "paused") each.play();
    if (!isSeen && each.playState === "running") each.pause();
  });
}

function transformOf(element) {
  const { a, b, c, d, e, f } = element.transform.baseVal.consolidate().matrix;
  return `matrix(${[a, b, c, d, e, f]})`;
}
