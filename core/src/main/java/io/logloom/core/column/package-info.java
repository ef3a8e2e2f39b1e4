/**
 * Growable arrays that hold one value of many events, so that no event needs an object. None of
 * them is safe for several threads.
 */
package io.logloom.core.column;
