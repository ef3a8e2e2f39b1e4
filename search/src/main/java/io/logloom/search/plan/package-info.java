/**
 * Decides what a read has to look at: which events it wants, which files and offsets hold them, and
 * in which order to load those.
 */
package io.logloom.search.plan;
