// The shapes that several modules share.

/** @typedef {[start: number, end: number][]} Matches */

/**
 * @typedef {object} LogEvent
 * @property {string} id
 * @property {string} timestamp
 * @property {string} level
 * @property {string} message
 * @property {string | null} throwable
 * @property {string} namespace
 * @property {string} application
 * @property {string} program
 * @property {string | null} host
 * @property {string | null} logger
 * @property {string | null} thread
 * @property {string | null} yarn_application
 * @property {Record<string, string>} fields
 * @property {{message?: Matches, throwable?: Matches}} [matches]
 */

/**
 * @typedef {object} Bucket
 * @property {string} time
 * @property {number} count
 * @property {Record<string, number>} levels
 * @property {{count: number, min: number, max: number, mean: number}} [values]
 */

/** @typedef {{interval: number, total: number, buckets: Bucket[], notices: string[]}} Histogram */

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Params */

/** @typedef {{q: string, target: string, level: string, since: string, until: string}} Search */

/**
 * What a page shows. One with no `update` is built anew when the URL's parameters change.
 * @typedef {{element: HTMLElement, update?: (params: URLSearchParams) => void}} View
 */

export {};
