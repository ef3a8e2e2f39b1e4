/**
 * The files in which a partition remembers its sources, to recognise what is sent again.
 *
 * <p>Each container's file is a source, so there are millions, and nobody loads them all. A source
 * file is sorted by key and cut into blocks. Its index has a Bloom filter, so a new source costs no
 * read, and a known one costs a block. A later file overrides an earlier one, and the manifest's
 * own sources override all files.
 */
package io.logloom.store.sources;
