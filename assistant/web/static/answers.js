// Claims with their citations, and hard terms with their explanations.

let termOpener = null;

function openTerm(term, opener) {
  const box = byId("term");
  fill(box, make("strong", {}, term.term), make("p", {}, term.explanation), quiet(`Source: ${term.source}`), button("Close", closeTerm));
  box.hidden = false;
  const [word, size] = [opener.getBoundingClientRect(), box.getBoundingClientRect()];
  const below = word.bottom + size.height + 12 < innerHeight;
  box.style.top = `${Math.max(4, below ? word.bottom + 6 : word.top - size.height - 6)}px`;
  box.style.left = `${Math.max(4, Math.min(word.left, innerWidth - size.width - 8))}px`;
  termOpener = opener;
  box.focus({ preventScroll: true });
}

function closeTerm() {
  if (byId("term").contains(document.activeElement)) termOpener?.focus({ preventScroll: true });
  byId("term").hidden = true;
}

/** A span and not a button, which could not wrap across lines or be selected with its sentence. */
function termButton(term, attributes = {}) {
  const open = (event) => {
    event.preventDefault();
    event.stopPropagation();
    openTerm(term, event.currentTarget);
  };
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && open(event);
  return make("span", { class: "term", role: "button", tabindex: 0, "aria-haspopup": "dialog", onclick: open, onkeydown, ...attributes }, term.text);
}

const piecesView = (pieces) => pieces.map((piece) => (typeof piece === "string" ? piece : termButton(piece)));

function placeOf(id) {
  const { section, page } = visit.paper.sentences[id];
  return [section, visit.paper.pages.length && `page ${page}`].filter(Boolean).join(", ") || "the text";
}

/** `numbers` holds the sentences cited so far, so that one answer numbers each of them once. */
function citeButton(id, numbers) {
  if (!numbers.includes(id)) numbers.push(id);
  const number = numbers.indexOf(id) + 1;
  const label = `Source ${number}: ${placeOf(id)}`;
  return button(String(number), (event) => showSource(id, event.currentTarget), { class: "cite", "aria-label": label, title: label });
}

function claimsView(claims, numbers = []) {
  return claims.map((claim) => make("p", { class: "claim" }, piecesView(claim.pieces), " ", claim.cites.map((id) => citeButton(id, numbers))));
}

function replyView(reply) {
  const urgent = ["emergency", "self_harm"].includes(reply.intent);
  const terms = reply.terms.map((term) => make("li", {}, make("strong", {}, term.term), `: ${term.explanation}. `, make("span", { class: "quiet" }, `(${term.source})`)));
  return [
    reply.opening && make("p", urgent ? { class: "urgent", role: "alert" } : { class: "opening" }, reply.opening),
    claimsView(reply.claims),
    reply.closing && make("p", {}, reply.closing),
    terms.length && make("ul", { class: "terms", "aria-label": "Words in this answer" }, terms),
    reply.links.map(([label, href]) => make("p", {}, make("a", { href, target: "_blank", rel: "noopener noreferrer" }, `Look it up on ${label}`))),
    reply.notices.map(notice),
  ];
}

const plainText = (reply) => [reply.opening, ...reply.claims.map((claim) => claim.pieces.map((piece) => piece.text ?? piece).join("")), reply.closing].join(" ").trim();
