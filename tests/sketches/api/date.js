// Date, in a zone that is always UTC. Only the sketch's starting time is not Chromium's.
function setup() {
  same(
    [year(), month(), day(), hour()].join() === new Date().toISOString().match(/\d+/g).slice(0, 4).map(Number).join(),
    true,
  );
  const leap = new Date(2024, 1, 29, 15, 4, 5, 60);
  same([leap.getTime(), leap.getDay(), leap.getHours(), leap.getTimezoneOffset()], [1709219045060, 4, 15, 0]);
  same(String(leap), "Thu Feb 29 2024 15:04:05 GMT+0000 (Coordinated Universal Time)");
  same([leap.toUTCString(), JSON.stringify(leap)], ["Thu, 29 Feb 2024 15:04:05 GMT", '"2024-02-29T15:04:05.060Z"']);
  same(
    [leap.toLocaleString(), leap.toLocaleDateString(), leap.toLocaleTimeString()],
    ["2/29/2024, 3:04:05 PM", "2/29/2024", "3:04:05 PM"],
  );
  same(leap.toLocaleDateString("en-US", { weekday: "long", month: "short", day: "numeric" }), "Thursday, Feb 29");
  same(leap.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" }), "03:04 PM");
  leap.setFullYear(2025);
  leap.setMinutes(-1, 0);
  same(leap.toISOString(), "2025-03-01T14:59:00.060Z");
  same(
    ["1969-07-20", "1969-07-20T20:17", "1969-07-20T20:17:40.5-04:00"].map(Date.parse),
    [-14256000000, -14182980000, -14168539500],
  );
  same(
    ["July 20, 1969 8:17 PM", "7/20/69", "20 Jul 1969 20:17 GMT+0100", "soon"].map(Date.parse),
    [-14182980000, -14256000000, -14186580000, NaN],
  );
  same(
    [String(new Date(NaN)), new Date(5) - new Date(2), typeof Date(), leap instanceof Date],
    ["Invalid Date", 3, "string", true],
  );
}
