package io.logloom.core.redact;

import static java.util.Comparator.comparingInt;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds a password in an option, such as {@code -p}, whose meaning depends on the program. {@link
 * NamedValues} handles options that say what they are, such as {@code --password}.
 */
record CommandLine(List<String> keywords, Pattern program, PatternRule argument)
    implements CredentialRule {
  /** Between two arguments: in a shell, in a printed list, in Oozie's XML, or one to a line. */
  static final String GAP =
      "(?:[\"']?, ?+(?:u(?=[\"']))?+|</arg(?:ument)?>\\s{0,200}+<arg(?:ument)?>"
          + "|(?:[ \\t]|\\\\\\r?\\n|\\r?\\n(?=[ \\t])){1,200}+)";

  private static final String START = "(?<=[\\s\"',>])";
  private static final String NO_OPTION = "(?![\"']?-|[|<>&;]\\s|\\d?>)";

  /** Skips directories and containers that are named after a database. */
  private static final String NO_DIRECTORY = "(?<!\\w|/(?:lib|log|run|etc|data)/|--name )";

  private static final String USER = "(?:[\"'][^\\n\"':/%]{0,200}+|[^\\s\"':/%]{0,200}+)";

  static final ImmutableList<CredentialRule> KNOWN =
      ImmutableList.of(
          of(
              "beeline|BeeLine|sqlline|cqlsh|mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport",
              next("-p") + "|" + START + "-p(?=[\\w]{0,40}[A-Z0-9])"),
          of("docker login|podman login|az login|oc login|registry login", next("-p")),
          // With a space after it, -p asks for the password.
          of(
              "mysql|mysqldump|mysqladmin|mysqlimport|mysqlcheck|mariadb",
              START + "-p(?![\"'][,\\]])"),
          of("mysqladmin", next("password")),
          // Only the first option: later ones belong to the command that sshpass runs.
          of("sshpass", "(?<=sshpass)" + GAP + "[\"']?-p(?:" + GAP + ")?+"),
          of("sqlcmd|bcp|isql|tsql|zip|unzip|mosquitto_pub|mosquitto_sub", next("-P")),
          of("7za|7zr|7z", START + "-p(?![\"'][,\\]])"),
          of("lftp", next("-u") + "[\"']?[^\\s,]{1,200}+,(?! )"),
          of(
              "htpasswd",
              "(?<=htpasswd) -[a-zA-Z]{0,4}b[a-zA-Z]{0,4}(?: [^\\s|>]{1,200}+){1,2} (?![|>])"),
          of("redis-cli", next("-a")),
          of("ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|ldappasswd|vsql", next("-w")),
          of("ldappasswd", next("-[as]")),
          of("kadmin|kadmin.local", next("-p?w")),
          of("openssl", next("-[kK]") + "|" + START + "pass:"),
          of("credential create", next("-v(?:alue)?")),
          of(
              "curl",
              START
                  + "(?:-[a-zA-Z]{0,6}?[uU]|--(?:proxy-)?user)(?:=|"
                  + GAP
                  + ")?+(?!-|\\w{1,8}://)"
                  + USER
                  + ":"),
          of("smbclient|rpcclient", next("-U") + USER + "%"),
          of(
              "sqlplus|sqlldr|expdp|impdp|rman",
              "(?<=[\\s\"'=])[A-Za-z][\\w#$]{0,127}+/(?![\\w./-]{0,200}\\.[a-z]{3}\\b(?!@))([^\\s@']++)"),
          new PatternRule("password", "<<<", "\\bkinit [^<\\n]{0,200}+<<< ?"),
          // The password is piped in, so it is an argument of echo.
          new PatternRule(
              "password",
              "kini|--password-stdin|sudo -s|--stdin|chpasswd",
              "\\b(?:echo|printf)(?: -[ne]{1,2})?+ (?=[^|\\n]{1,300}+\\| ?(?:sudo -S|(?:sudo )?chpasswd|(?:[\\w/]{0,40}/)?kinit\\b|[^|\\n]{0,200}--(?:password-)?stdin))"));

  /** Up to the end of the command, which indented lines continue. */
  private static final Pattern ARGUMENTS =
      Pattern.compile(
          "(?:(?<= )'[^']{0,2000}+'|(?<= )\"[^\"]{0,2000}+\"|\\\\\\r?\\n|\\n(?=[ \\t])"
              + "|(?!;\\s|&&|\\|[\\s|]|(?<=\\s)\\|)[^\\n])*+");

  @Override
  public void find(String text, List<SecretFinder.Finding> found) {
    Matcher name = program.matcher(text);
    Matcher arguments = ARGUMENTS.matcher(text);
    for (int at = 0; at < text.length() && name.find(at); ) {
      arguments.region(name.end(), text.length()).lookingAt();
      at = argument.findBetween(text, name.end(), arguments.end(), found);
    }
  }

  /**
   * {@code programs} are separated by bars, and {@code argument} is a {@link PatternRule}'s
   * pattern.
   */
  private static CredentialRule of(String programs, String argument) {
    List<String> keywords =
        Splitter.on('|').splitToStream(programs).flatMap(CommandLine::keywordsOf).toList();
    String names = programs.replace(".", "\\.").replace(" ", "[\"', ]{1,4}");
    String program =
        "(?=%1$s)%2$s(?:%1$s)(?:\\.sh|\\.py|\\.exe)?(?=[ \\t\"',])".formatted(names, NO_DIRECTORY);
    PatternRule password = new PatternRule("password", List.of(), Pattern.compile(argument));
    return new CommandLine(keywords, Pattern.compile(program), password);
  }

  /** The longest word. A short one gets its possible endings, since too many words contain it. */
  private static Stream<String> keywordsOf(String program) {
    String word =
        Collections.max(Splitter.on(' ').splitToList(program), comparingInt(String::length));
    return word.length() > 4
        ? Stream.of(word)
        : Stream.of(" ", "\t", "\"", "'", ",", ".exe", ".sh", ".py").map(word::concat);
  }

  /** The argument after one of these options. */
  private static String next(String options) {
    return START + "(?:" + options + ")" + GAP + NO_OPTION;
  }
}
