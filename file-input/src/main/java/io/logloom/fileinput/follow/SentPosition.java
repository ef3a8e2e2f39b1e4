package io.logloom.fileinput.follow;

import io.logloom.fileinput.send.ResumePoint;

/**
 * How far a generation has been sent.
 *
 * @param resumePoint where to read on; the last event, which may grow, lies after it
 * @param tail the last bytes that were read
 * @param backlog how many bytes were there before the agent came, until they have been sent
 * @param rest what has been done with the bytes after the bookmark
 */
record SentPosition(ResumePoint resumePoint, ContentSample tail, long backlog, Rest rest) {
  enum Rest {
    UNSENT,
    /** All but a last line that has no line break yet. */
    LINES_SENT,
    SENT
  }
}
