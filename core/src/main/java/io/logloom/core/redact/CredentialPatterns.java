package io.logloom.core.redact;

import com.google.common.collect.ImmutableList;

/** Credentials that are recognised by their own format, or by the syntax around them. */
final class CredentialPatterns {
  private static final String URL_USER = "://[^\\s/:@\"'\\[]{0,256}+:";
  private static final String WORD_START = "(?<![\\w-])";

  static final ImmutableList<CredentialRule> ALL =
      ImmutableList.of(
          // In addresses.
          // Skip host:port, where a later at sign belongs to something else.
          password(
              "@",
              URL_USER
                  + "(?!\\d{1,5}[/,;?:]|\\*{3}|\\$\\{|%s@|\\{\\w{0,40}}@|<\\w{1,40}>@)"
                  + "([^\\s\"'@]{1,256}+(?:@[^\\s\"'@/]{0,64}+(?=@))?)@"),
          password("@", URL_USER + "([\\w.~%+=-]{257,}+)@"),
          token("@", "https?://([\\w-]{20,256}+)@"),
          password(
              "oracle:",
              ":(?:thin|oci8?):[\\w#$\\[\\]]{1,128}+/(\"[^\"\\n]{1,256}+\"|[^\\s@]{1,256}+)@"),
          token(
              "sig=|gnature=",
              "(?i)(?:[?&=]|&amp;|SignedHeaders=\\S{1,400} )sig(?:nature)?=([\\w%+/=~-]{12,}+)"),
          token("hooks.slack", "hooks\\.slack\\.com/services/\\w{1,20}+/\\w{1,20}+/(\\w{16,}+)"),

          // In statements and settings.
          // In lower case, "identified by" counts only within an SQL statement.
          password(
              "identified",
              "(?:IDENTIFIED|(?i:\\b(?:(?:create|alter) (?:user|role)|grant|connect to)\\s[^;]{1,200}?\\sidentified))"
                  + "(?i:(?:\\s{1,40}with \\w{1,40})?\\s{1,40}(?:by|as)\\s{1,40}+(?:(?:password|values) (?=['\"]))?+(?!random password))"),
          password("identified", "(?i)\\bidentified by \\S{1,200} replace "),
          password("identified", "(?i)\\buser (?!is )\\S{1,200}+ identified by (?=['\"])"),
          password("password", "(?i)\\bset password for \\S{1,200} ?= ?(?=')"),
          password("!connect", "!connect \\S{1,2000}+ {1,8}(?!-)\\S{1,200}+ {1,8}+(?!-)"),
          password(".logon", "(?i)\\.logon [^\\s,]{1,200}+, ?"),
          password("addauth", "\\baddauth digest [^\\s:]{1,200}+:"),
          password(
              "credentials",
              "(?i)\\bcredentials:? [\\w.@-]{1,64}+:(?=[^\\s/:]{0,64}\\d)(?=[^\\s/:]{0,64}[a-z])"),
          password("getconnection(", "getConnection\\((?:[^,\\n]{1,400}+, ?){2}(?=[\"'])"),
          token("\"auths\"", "\"auth\": ?\"([\\w+/]{8,}+=*+)"),
          password("loginmodule", "\\suser_[\\w.-]{1,100}+=(?=\")"),
          password(
              "auth=|auth =|auth(",
              "(?:\\bauth ?= ?|(?:Basic|Digest)Auth)\\([^,()\\n]{1,200}+, ?(?=[\"'])"),

          // Keys and tokens with a format of their own.
          token("logloom_", "(logloom_[0-9a-f]{16}_[0-9a-f]{64})"),
          // A key in an auditor's query would let a reader test guesses of the secret.
          token(
              ValueKey.FIELD,
              "logloom\\.digest:\\(?(" + ValueKey.PATTERN + "(?: OR " + ValueKey.PATTERN + ")*+)"),
          token(
              "bearer ",
              "(?i)\\bbearer (?=[\\w.~+/-]{20}|[\\w.~+/-]{0,20}\\d)(?-i)(?![a-z]{1,20}(?:[-_][a-z]{2,20}){1,4}\\b(?![-.]\\w))([\\w.~+/-]{8,}+=*+)"),
          key("eyj", "eyJ(?:hb|0e|ra|qa|4N|jd)[\\w-]{5,}+\\.[\\w-]{8,}+\\.[\\w-]*+"),
          // Amazon, Google and Microsoft
          key("akia|asia", "A[KS]IA(?=[A-Z]{0,15}\\d)[A-Z0-9]{16}\\b|AKIA[A-Z]{16}\\b"),
          key("aiza|ya29.|gocspx-", "(?:AIza|ya29\\.|GOCSPX-)[\\w-]{24}[\\w.-]*+"),
          // GitHub, GitLab, npm and PyPI
          key("ghp_|gho_|ghu_|ghs_|ghr_|npm_", "(?:gh[pousr]|npm)_[A-Za-z0-9]{30,}+"),
          key("github_pat_|glpat-|pypi-age", "(?:github_pat_|glpat-|pypi-AgE)[\\w-]{20,}+"),
          // Slack, Stripe and SendGrid
          key("xox|xapp-", "(?:xox[abeprs]|xapp)-\\d[\\w-]{16,}+"),
          key("k_live_|k_test_|whsec_", "(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}+"),
          key("sg.", "SG\\.[\\w-]{22}\\.[\\w-]{40,}+"),
          // OpenAI, Anthropic, Hugging Face, Databricks and HashiCorp Vault
          key("sk-", "sk-(?:(?:proj|ant|svcacct)-[\\w-]{20,}+|[A-Za-z0-9]{40,}+)"),
          key("hf_|dapi|hvs.", "hf_[A-Za-z0-9]{30,}+|dapi[0-9a-f]{32}|hvs\\.[\\w-]{24,}+"),
          new PatternRule(
              "private-key",
              "-----begin ",
              "-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?![\"'`]|\\s{0,8}+\\z)((?:[^-]++|-(?!----END))++)"));

  private CredentialPatterns() {}

  private static CredentialRule password(String keywords, String pattern) {
    return new PatternRule("password", keywords, pattern);
  }

  private static CredentialRule token(String keywords, String pattern) {
    return new PatternRule("token", keywords, pattern);
  }

  private static CredentialRule key(String keywords, String pattern) {
    return token(keywords, WORD_START + "(" + pattern + ")");
  }
}
