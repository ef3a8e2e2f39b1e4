// Takes the place of any page for someone who is not signed in, and leaves the URL as it is.

import { beginSession } from "../lib/api.js";
import { h, replace } from "../lib/dom.js";
import { methods } from "../lib/session.js";
import { form, input, labelled, submit } from "../widgets/controls.js";
import { failure, notices } from "../widgets/panels.js";

/** @param {string} [reason] why they have to, if they were signed in */
export function signInPage(reason) {
  const outcome = h("div", notices(reason ? [reason] : []));
  const begin = (proof) => {
    replace(outcome);
    beginSession(proof).then(
      () => location.reload(),
      (error) => replace(outcome, failure(error)),
    );
  };
  const field = (label, name, type, autocomplete) =>
    labelled(label, input(name, { type, autocomplete, required: true }));
  const ways = {
    ticket: () => form(() => begin(), submit("Sign in with Kerberos")),
    password: () =>
      form(
        begin,
        field("Name", "user", "text", "username"),
        field("Password", "password", "password", "current-password"),
        submit("Sign in"),
      ),
    token: () => {
      const paste = form(begin, field("Token", "token", "password", "off"), submit("Use token"));
      const hint = "An admin can make you one with “logloom token”.";
      return methods.length > 1
        ? h("details", h("summary", "Use a token instead"), paste)
        : [paste, h("p.muted", hint)];
    },
  };
  const logo = h("img", { src: import.meta.resolve("../logo.svg"), alt: "" });
  return h(
    "section.card.sign-in",
    h("h1.brand", logo, "Sign in to Logloom"),
    outcome,
    methods.map((method) => ways[method]()),
  );
}
