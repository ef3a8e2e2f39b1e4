/**
 * The master's record of the files that were sent: each file's source id, a checksum of its
 * content, and what the file system said of it.
 */
package io.logloom.fileinput.registry;
