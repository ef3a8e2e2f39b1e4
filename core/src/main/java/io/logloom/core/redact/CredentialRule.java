package io.logloom.core.redact;

import java.util.List;

/** One way in which credentials appear in text. */
interface CredentialRule {
  /**
   * The rule is tried only on texts that have one of these. They are in lower case, and each is an
   * at sign or has at least three characters. The rarer they are in logs, the faster the saver.
   */
  List<String> keywords();

  void find(String text, List<SecretFinder.Finding> found);
}
