package io.logloom.coordination;

/** The right to change one partition's files, until another saver claims it. For one thread. */
public interface Ownership {
  /** How a commit ended. After anything but {@code COMMITTED}, this ownership is over. */
  enum Outcome {
    COMMITTED,
    FENCED,
    /** The commit may have happened, or may yet happen, so its files have to stay. */
    UNKNOWN
  }

  /** The checkpoint as it was claimed, with this owner's epoch. */
  Checkpoint claimed();

  /** Replaces the checkpoint, unless the partition has been claimed again. */
  Outcome commit(String topicId, long offset, String manifest);
}
