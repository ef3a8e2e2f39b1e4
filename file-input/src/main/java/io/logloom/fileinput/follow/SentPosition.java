package io.logloom.fileinput.follow;

import io.logloom.fileinput.send.ResumePoint;

/**
 * How far a generation has been sent.
 *
 * @param resumePoint where to continue reading; the last event, which may grow, comes after it
 * @param tail the last bytes that were read
 * @param backlog the file's size when the agent found it, or 0 once those bytes are sent
 * @param rest how much has been sent of the bytes after the resume point
 */
record SentPosition(ResumePoint resumePoint, ContentSample tail, long backlog, Rest rest) {
  enum Rest {
    UNSENT,
    /** All but a last line that has no line break yet. */
    LINES_SENT,
    SENT
  }
}
