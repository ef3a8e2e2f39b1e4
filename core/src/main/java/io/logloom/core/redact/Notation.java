package io.logloom.core.redact;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The ways in which logs write a name and its value. The first that fits is used. Each has patterns
 * for the name, the separator, and an unquoted value; an empty pattern means the default.
 */
enum Notation {
  /** In a dump of properties or of the environment, a value runs to the end of its line. */
  DUMP(
      Certainty.SURE,
      "(?<=(?m:^)[ \\t]{0,40})(?:\\w++\\..*|[A-Z0-9]++_[A-Z0-9_]*+|.*(?= ))",
      "(?:=(?![ >])| {1,40}=(?![>=]) {0,40}+)(?![^\\r\\n]{0,400}[ \\t][^\\s=]{1,200}+ ?=)",
      "[^\\r\\n]*+"),
  YAML(
      Certainty.LIKELY,
      "(?<=\\n[ \\t]{0,40}).*|(?<=^ {0,40}).*(?=:\\r?\\n)",
      ":(?: {1,40}+|\\r?\\n {1,40}+(?=\\S{1,400}+(?m:$)))(?![^\\r\\n]{0,400}(?::\\s|:$|= ))",
      "[^\\r\\n]*+"),
  CONNECTION_STRING(
      Certainty.SURE,
      "(?<=;).*",
      "=(?=\\{|[^;=\"'\\n]{1,128}+;\\w)",
      "\\{(?:[^}\\n]++|}})*+}?|[^;]*+"),
  /** The name may be coloured, or quoted, also within other quotes. */
  ASSIGNMENT(
      Certainty.SURE,
      "",
      "(?:\\e\\[[0-9;]{0,20}m)?(?!= )(?:(?:(?:\\\\{0,3}[\"']|&quot;)]?)?[ \\t]{0,40}+(?:=>|->|:=|=(?!= )|%3[dD])"
          + "|(?:\\\\{0,3}[\"']|&quot;)[ \\t]{0,40}+:\\s{0,40}+)[ \\t]{0,40}+",
      ""),
  /** Not after a file, an option or a PAM service: there the colon begins an error message. */
  COLON(
      Certainty.LIKELY,
      "(?<!/|pam_\\w{1,20}\\()[^-].*",
      "(?:\\e\\[[0-9;]{0,20}m)?(?: (?:is|was|used|provided))?[ \\t]{0,40}+:(?!:)[ \\t]{0,40}+",
      ""),
  /** Help texts have {@code <password>} too, but without a closing tag. */
  ELEMENT(
      Certainty.SURE,
      "(?<=<|<\\w{1,20}:).*",
      "(?: \\w{1,20}=\"[^\"]{0,200}+\")?>\\s{0,200}+(?=<!\\[|[^<\\s]{1,400}+(?m:$)|[^<]{1,400}+(?:</|[^<]))",
      "[^<]*+"),
  ESCAPED_ELEMENT(Certainty.SURE, "(?<=&lt;).*", "&gt;", "(?:[^&]++|&(?!lt;))*+"),
  HADOOP_XML(
      Certainty.SURE,
      "",
      "\\s{0,200}+</name>(?:\\s{0,200}+<(description|final|source)>[^<]{0,2000}+</\\1>){0,3}"
          + "\\s{0,200}+<value>\\s{0,200}+",
      "[^<]*+"),
  /** {@code name="a" value="b"}, and the like in JSON, YAML and prose. */
  NAME_AND_VALUE(Certainty.SURE, "", "[\"']?[,;]?\\s{0,200}+[\"']?\\bvalue[\"']? ?[=:] ?", ""),
  /** Not where a help text or an error message only mentions the option. */
  OPTION(
      Certainty.SURE,
      "-.*",
      "(?:(?<=(?m:^)-[\\w.-]{1,60})\\r?\\n|"
          + CommandLine.GAP
          + ")(?![\"']?-|(?:[A-Z]{1,20}_){0,4}(?:PASS[A-Z]{0,6}|PWD|SECRET|TOKEN|KEY)(?![^\\s\\],])"
          + "|(?:is|was|or|and|to|on|in|at|for|with|must|can|cannot|requires?|instead|option|argument|flag|parameter)"
          + "(?: [\\w-]|[.,:]?$))",
      ""),
  /** A pair, or the first two arguments of a call; but not a list of columns. */
  PAIR(
      Certainty.SURE,
      "(?<=\\(u?[\"']).*|(?<=\\()(?:.*\\..*|.*(?=,\\S))",
      "(?:[\"'], ?+(?=u?[\"'])(?!u?[\"']\\w{0,64}[\"'], ?u?[\"'])|, ?+(?!\\w{1,64},\\w{1,64}[,)]))",
      ""),
  /** A setter or SQL's function. A getter's argument only says where the secret is. */
  CALL(Certainty.SURE, "(?:.*\\.)?(?i:(?:set|with)\\w++|password)", "\\((?=u?[\"'])", ""),
  /** Spark's and Hive's tables of settings. */
  TABLE_ROW(
      Certainty.LIKELY,
      "(?<=\\| {0,200}).*\\..*",
      " {0,200}+\\| {0,200}+(?![\\w.-]{1,200}+ {0,200}+\\|[^|\\n]{1,200}+\\|)",
      "(?:[^\\s|]++| (?=[^\\s|]))*+"),
  COLUMNS(
      Certainty.LIKELY,
      "(?<=(?m:^)[ \\t]{0,40})[\\w-]++\\..+",
      "\\t| {1,200}+(?=\\S{1,400}+(?m:$))",
      "[^\\t\\r\\n]*+"),
  SETTING(Certainty.LIKELY, "(?<=(?i:set|setting|property|key) [\"']?).*[._].*", "[\"']? to ", ""),
  /** SQL's options; not a quoted Kubernetes secret's name, or a parser's quoted token. */
  LITERAL(
      Certainty.SURE,
      "(?i:password|passwd|passphrase)|.+[._].+",
      "`? {1,8}+(?=[ubrN]?[\"'][^\\s,)])",
      ""),
  PROSE(
      Certainty.POSSIBLE,
      "(?!(?i:secret)\\b(?! (?i:key))).*",
      "(?: for [^\\s:]{1,100}+(?: \\w{1,64})?(?::| is| to)| is| was| set to| to)? {1,8}+(?:\\[(?!redacted:))?",
      "");

  /** How certain it is that the text after the name is its value. */
  enum Certainty {
    SURE,
    LIKELY,
    POSSIBLE
  }

  final Certainty certainty;
  final Pattern bare;
  private final Pattern name;
  private final Pattern separator;

  Notation(Certainty certainty, String name, String separator, String bare) {
    this.certainty = certainty;
    this.name = Pattern.compile(name.isEmpty() ? ".*" : name);
    this.separator = Pattern.compile(separator);
    this.bare = bare.isEmpty() ? ValueStart.BARE : Pattern.compile(bare);
  }

  /** Where the value begins, or -1 if the name is not in this notation. */
  int valueStart(String text, int nameStart, int nameEnd) {
    Matcher after = within(separator, text, nameEnd, text.length());
    return after.lookingAt() && within(name, text, nameStart, nameEnd).matches() ? after.end() : -1;
  }

  private static Matcher within(Pattern pattern, String text, int from, int to) {
    return pattern
        .matcher(text)
        .useTransparentBounds(true)
        .useAnchoringBounds(false)
        .region(from, to);
  }
}
