// Cards in flight. Each is drawn where it ends up, and then flown in from where it was.

const FLIGHT_MS = 380;
const STAGGER_MS = 70;
const LONGEST_DELAY_MS = 500;
const MOST_DRAWN_SHOWN = 6;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const find = (selector) => document.querySelector(selector);
const boxOf = (selector) => find(selector)?.getBoundingClientRect();

/** Call `draw`, and show how the table came from `old` to `now`. Either may be absent. */
export function withMotion(old, now, draw) {
  const isNewDeal = now && old?.deal !== now.deal;
  const moves = now?.moves.filter((move) => !isNewDeal && move.event >= old.events) ?? [];
  const deals = isNewDeal && now.moves.length === 0;
  if (stillness.matches || document.hidden || !(deals || moves.length)) return draw();

  const wasHeld = new Map();
  for (const card of deals ? [] : document.querySelectorAll(".held")) {
    wasHeld.set(card.dataset.card, card.getBoundingClientRect());
  }
  draw();
  const stock = boxOf(".stock");
  const gained = [...document.querySelectorAll(".held")].filter(
    (card) => !wasHeld.has(card.dataset.card),
  );
  const mine = now.seats.find((seat) => seat.mine)?.number;
  const dealt = now.seats.map((seat) => ({ seat: seat.number, drew: seat.cards }));

  // Everything is measured before anything moves, so that the page is laid out only once.
  const flights = gained.map((card, at) => flight(card, stock, at));
  for (const { seat, played, drew } of deals ? dealt : moves) {
    const place = boxOf(`[data-seat="${seat}"] .figure`);
    const landed = played && find(`.discards [data-card="${played}"]`);
    if (landed) flights.push(flight(landed, wasHeld.get(played) ?? place, 0));
    else if (drew && seat !== mine) flights.push(() => dealBacks(stock, place, drew));
  }
  for (const start of flights) start();
}

function flight(card, from, place) {
  const away = offset(card.getBoundingClientRect(), from);
  return () =>
    card.animate(
      [{ transform: away, opacity: 0 }, { opacity: 1, offset: 0.02 }, { transform: "none" }],
      timing(place),
    );
}

/** Another player's cards are never in the document, so these exist only while they fly. */
function dealBacks(stock, seat, count) {
  for (let at = 0; at < Math.min(count, MOST_DRAWN_SHOWN); at++) {
    const back = document.createElement("span");
    back.className = "back flying";
    Object.assign(back.style, {
      left: `${stock.x}px`,
      top: `${stock.y}px`,
      width: `${stock.width}px`,
    });
    document.body.append(back);
    const frames = { transform: ["none", offset(stock, seat)], opacity: [1, 1, 1, 0] };
    back.animate(frames, timing(at)).onfinish = () => back.remove();
  }
}

/** The transform that puts the box `here` over the box `there`. */
function offset(here, there) {
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${there.width / here.width})`;
}

function timing(place) {
  const delay = Math.min(place * STAGGER_MS, LONGEST_DELAY_MS);
  return { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" };
}
