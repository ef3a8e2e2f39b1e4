/**
 * Finds secrets in text, and replaces each by a keyed digest.
 *
 * <p>A {@code SecretFinder} gets UTF-8 as a string with one character for each byte. That is cheap
 * to make, and its offsets are those of the bytes. Every finder takes linear time on any text.
 */
package io.logloom.core.redact;
