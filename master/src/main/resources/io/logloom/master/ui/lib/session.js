// Who is signed in. The master decides what they may do; the pages only avoid asking in vain.

import { get } from "./api.js";

/** With no methods, nobody has to sign in. A master that cannot say leaves each page to report it. */
export const { methods, caller } = await get("session").catch(() => ({
  methods: [],
  caller: { grants: ["admin"] },
}));

/** Whether they hold one of these rights on anything at all. */
export function maySomewhere(...rights) {
  return caller.grants.some((grant) => ["admin", ...rights].includes(grant.split(":")[0]));
}

/** Whether they hold one of these grants, as it is written. */
export function holds(...grants) {
  return caller.grants.some((grant) => ["admin", ...grants].includes(grant));
}

/** Whether a page has anything for them. */
export function mayOpen(path) {
  switch (path) {
    case "cluster":
      return holds("read:*", "read:system", "operate:*");
    case "levels":
      return maySomewhere("read", "operate", "run");
    case "storage":
      return maySomewhere("read", "operate");
    default:
      return maySomewhere("read");
  }
}
