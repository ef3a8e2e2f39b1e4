package io.logloom.client.api;

import java.util.List;

/**
 * The members in which any answer may say something about itself.
 *
 * @param notices what is missing from the answer
 * @param notes what is left out by design, or is only good to know
 */
public record Remarks(List<String> notices, List<Hint> hints, List<String> notes) {
  /** The name of a zip's last file, if the zip has notices. It has one on each line. */
  public static final String IN_ZIP = "INCOMPLETE.txt";
}
