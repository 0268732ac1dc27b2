/** A2UI's icons as characters, which need no image files and follow the text's size. */
const GLYPHS = new Map(
  `accountCircle 👤 add + arrowBack ← arrowForward → arrowUpward ↑ attachFile 📎 calendarToday 📅 call 📞 camera 📷
  check ✓ close ✕ delete 🗑 download ↓ edit ✎ error ⚠ event 📅 fastForward ⏩ favorite ♥ favoriteOff ♡ folder 📁
  help ? home ⌂ info ⓘ locationOn 📍 lock 🔒 lockOpen 🔓 mail ✉ menu ☰ moreHoriz ⋯ moreVert ⋮ notifications 🔔
  notificationsOff 🔕 pause ⏸ payment 💳 person 👤 phone 📞 photo 🖼 play ▶ print 🖨 refresh ↻ rewind ⏪ search 🔍
  send ➤ settings ⚙ share ↗ shoppingCart 🛒 skipNext ⏭ skipPrevious ⏮ star ★ starHalf ✬ starOff ☆ stop ■
  trendingUp ↗ upload ↑ visibility 👁 visibilityOff ⊘ volumeDown 🔉 volumeMute 🔈 volumeOff 🔇 volumeUp 🔊 warning ⚠`
    .match(/\S+ \S+/g)
    ?.map((pair) => pair.split(' ') as [string, string]),
);

/** An icon that is not in the catalog, or that is a path, is a dot. */
export function glyphOf(name: string | object): string {
  return GLYPHS.get(String(name).replace(/_(.)/g, (_, letter) => letter.toUpperCase())) ?? '•';
}
