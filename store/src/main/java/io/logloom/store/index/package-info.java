/**
 * What an event file holds beside its columns, so that a search reads little of them.
 *
 * <ul>
 *   <li>The {@link io.logloom.store.index.WordIndex} names the pages that have a word. Words
 *       without digits are few, and an exact {@code Vocabulary} has them. Words with digits are
 *       many, and a {@code HashIndex} has their hashes, of which a search reads one block.
 *   <li>{@link io.logloom.store.index.Templates} are the messages with their numbers masked. A file
 *       has few, so a search tests each once in place of every message.
 *   <li>A {@link io.logloom.store.index.Rollup} counts a row group's events by origin, by thread,
 *       or by logger and template.
 * </ul>
 *
 * <p>All are bounded. What does not fit is left out and marked, and a search scans those rows.
 */
package io.logloom.store.index;
