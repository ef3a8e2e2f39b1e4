/**
 * Finds secrets in text, and replaces each by a keyed digest.
 *
 * <p>A {@link io.logloom.core.redact.SecretFinder} sees UTF-8 as one character a byte, which is the
 * cheapest string to make and keeps its offsets those of the bytes. Every finder takes time in
 * proportion to the text, whatever the text is.
 */
package io.logloom.core.redact;
