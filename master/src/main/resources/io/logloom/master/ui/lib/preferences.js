// What belongs to a reader and not to a link: the theme and the time zone.

const THEME = "logloom.v1.theme";
const ZONE = "logloom.v1.zone";

export function isDark() {
  const chosen = localStorage.getItem(THEME);
  return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function toggleTheme() {
  localStorage.setItem(THEME, isDark() ? "light" : "dark");
  applyTheme();
}

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(THEME) ?? "system";
}

export function usesUtc() {
  return localStorage.getItem(ZONE) === "utc";
}

export function toggleZone() {
  localStorage.setItem(ZONE, usesUtc() ? "local" : "utc");
}
