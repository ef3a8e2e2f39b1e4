/** Decides whether a file continues one that was sent before. Start at {@code SourceResolver}. */
package io.logloom.fileinput.identify;
