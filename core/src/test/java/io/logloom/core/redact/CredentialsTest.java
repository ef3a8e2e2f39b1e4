package io.logloom.core.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import io.logloom.core.column.TextColumn;
import io.logloom.record.RecordEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is taken for a credential, and what is left alone. In a case, «» mark the secrets. */
class CredentialsTest {
  private static final Redactor REDACTOR = new Redactor(new Credentials());

  static List<String> secrets() {
    return List.of(
        "password=«hunter2»",
        "login failed: user=ada, Password=«p,ss;w&rd)x», retry=3",
        "jdbc:mysql://db/shop?user=ada&password=«hunter2»&ssl=true",
        "Server=db;Uid=sa;Pwd=«hunter2»;Database=shop",
        "pwd = «größe»",
        "{user=ada, passwd=«hunter2»}",
        "Map(db.password -> «hunter2», a -> b)",
        "(spark.hadoop.fs.s3a.secret.key,«wJalr/K7MDENG+bPx»)",
        "java -Djavax.net.ssl.keyStorePassword=«changeit» -Xmx1g -Ddb.pass='«a b»' Main",
        "[sqoop, --password, «hunter2», --table, t] and keytool -storepass «changeit» -list",
        "{\"user\":\"ada\",\"password\": \"«a \\\"b\\\" c»\",\"api_key\":\"«k»\"}",
        "body=\"{\\\"client_secret\\\":\\\"«hunter2»\\\"}\"",
        "{\"url\":\"jdbc:x?password=«hunter2»\",\"n\":1}",
        "export AWS_SECRET_ACCESS_KEY=\"«wJalr/K7MDENG»\"",
        "HOME=/home/ada\nDB_PASSWORD=«correct horse»\nPATH=/bin",
        "DB_PASSWORD=«hunter2» DB_USER=ada run.sh",
        "javax.jdo.option.ConnectionPassword=«correct horse»",
        "fs.azure.account.key.shop.blob.core.windows.net=«c2VjcmV0==»",
        "<property><name>ssl.server.keystore.password</name>\n <value>«a b»</value></property> <password>«x»</password>",
        "sasl.jaas.config = PlainLoginModule required username=\"a\" password=\"«hunter2»\";",
        "\u001b[36mpassword\u001b[0m=«hunter2» next",
        "secret: «hunter2»",
        "连接失败，password=«hunter2»",
        "“pwd=«hunter2»",
        "DSN=hive;UID=ada;PWD=«hunter2»",
        "password=\"«no way in»\"",
        "{Authorization=[Basic «YWRhOmh1bnRlcjI=»], X-Auth-Token=[«9f8e7d6c5b4a»]}",
        "Authorization: token «ghp_16C7e42F292c6912E7»",
        "Cookie: «theme=dark; JSESSIONID=9F8E7D6C», Accept: */*",
        "('spark.hadoop.fs.s3a.secret.key', '«wJalr»') conf.set(\"db.password\", \"«a b»\") (db.password, «x»)",
        "['sqoop', '--password', '«hunter2»'] [\"--password\",\"«hunter2»\"]",
        "{\"key\":\"db.password\",\"value\":\"«hunter2»\"}",
        "got «logloom_0123456789abcdef_" + "0f".repeat(32) + "»",
        "redirect=/login%3Fpassword%3D«hunter2»",
        "Cannot reach https://ada:«p@ss»@example.com/x or s3n://AKIA1:«se/cret»@bucket/y",
        "git clone https://«0123456789abcdefghijklmn»@example.com/r.git",
        "jdbc:oracle:thin:scott/«tiger»@db:1521",
        "Authorization: Basic «YWRhOmh1bnRlcjI=», Accept: */*",
        "curl -H 'Authorization: Bearer «abc.def-ghi»' x; sent bearer «0123456789abcdef»",
        "got «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhZGEifQ.c2lnbmF0dXJl» back",
        "GET /webhdfs/v1/a?op=OPEN&delegation=«HAAEaGRmcwRoZGZz»&offset=0",
        "sent hadoop.auth=\"«u=ada&p=ada&t=kerberos&s=c2ln»\"",
        "access_token=«abcdef» and token: «9f8e7d6c5b4a3f2e1d»",
        "https://a.blob.core.windows.net/c?sv=2020&sig=«abcdefghijklmnop%3D»",
        "https://a.example/c?sig=«abcdefghijklmnop%3D»",
        "https://a.example/c?Expires=1&Signature=«abcdefghijklmnop~_»&X-Goog-Signature=«0123456789abcdef»",
        "https://aws:«" + "A1b2".repeat(200) + "»@packages.example/simple",
        "Failed to validate «eyJqa3UiOiJodHRwczovL2EifQ.eyJzdWIiOiJhZGEifQ.c2lnbmF0dXJl»",
        "{\"cookie\":\"«tz=0; JSESSIONID=9F8E7D6C»\"}",
        "key -----BEGIN RSA PRIVATE KEY-----«\nMIIEow-IBAAK\n»-----END RSA PRIVATE KEY----- read");
  }

  static List<String> harmless() {
    return List.of(
        "org.apache.hadoop.yarn.server.resourcemanager.security.NMTokenSecretManagerInRM: Sending NMToken for nodeId : node7:8041",
        "Received block blk_-6952295868487656571 from hdfs://name:8020/user/ada@EXAMPLE.COM/x",
        "org.apache.hadoop.security.token.SecretManager$InvalidToken: token (HDFS_DELEGATION_TOKEN token 12 for ada) is expired",
        "Token: Token { kind: ContainerToken, service: 10.0.0.7:8041 }",
        "Renewing token: HDFS_DELEGATION_TOKEN, token: container_1542189090588_0012_01_000001",
        "Failed password for root from 10.0.0.7; Access denied (using password: YES)",
        "password=null password=\"\" password=******** ssl.key.password = [hidden] password=${env.PW} password= user=ada",
        "password.file=/etc/pw hadoop.security.authorization=false token.max-lifetime=604800000",
        "RequestHeader(apiKey=METADATA, apiVersion=12); cat: /etc/passwd: Permission denied",
        "columns ['user', 'password', 'email'] --password --verbose",
        "PWD=/data/1/usercache OLDPWD=/data bypass=true compass: north, pass: 3, pass=2",
        "spark://CoarseGrainedScheduler@10.0.0.7:41234 and the bearer of bad news, Bearer authentication",
        "\tat org.apache.hadoop.security.token.Token.renew(Token.java:490)",
        "-----BEGIN PUBLIC KEY-----\nMIIBIjAN\n-----END PUBLIC KEY-----");
  }

  @ParameterizedTest
  @MethodSource({"secrets", "harmless"})
  void takesOutTheSecretsAndNothingElse(String marked) {
    assertThat(REDACTOR.redact(plain(marked), (kind, secret) -> "«" + secret + "»"))
        .isEqualTo(marked);
  }

  @ParameterizedTest
  @MethodSource("secrets")
  void leavesItsOwnWorkAlone(String marked) {
    String once =
        REDACTOR.redact(
            plain(marked), (kind, secret) -> "[redacted:" + kind + ":abcdefgh23456723]");

    assertThat(REDACTOR.redact(once, (kind, secret) -> "again")).isEqualTo(once);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      http.request.header.authorization | ["Basic YWRhOmh1bnRlcjI="]
      http.request.header.x-auth-token  | ["9f8e7d6c5b4a"]
      http.request.header.cookie        | ["JSESSIONID=9F8E7D6C"]
      cookie                            | tz=0; JSESSIONID=9F8E7D6C
      """)
  void takesOutAllOfAHeadersField(String name, String value) {
    assertThat(REDACTOR.redactField(name, value, (kind, secret) -> kind)).isEqualTo("token");
  }

  /** Each secret by itself, at every alignment, and first, last and in the middle of a column. */
  @ParameterizedTest
  @MethodSource("secrets")
  void theQuickLookMissesNone(String marked) {
    for (String piece : Splitter.onPattern("(?<=»[^«]{0,12}[ &;,])").split(marked)) {
      List<SecretFinder.Finding> found = new ArrayList<>();
      new Credentials().find(plain(piece), found);
      for (int before = 0; before < 20 && !found.isEmpty(); before++) {
        TextColumn texts = new TextColumn();
        List.of("x".repeat(before), plain(piece), "y".repeat(before % 2 * 300)).forEach(texts::add);
        for (int from = 0; from <= 1; from++) {
          BitSet selected = new BitSet();
          new Credentials().preselect(texts, from, 3, selected::set);
          assertThat(selected.get(1)).as("%s after %d bytes", piece, before).isTrue();
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password=",
        "token:",
        "token: a",
        "://a:",
        "bearer ",
        "eyJhb-",
        "pass",
        "a.pass=b c=d ",
        "password=\"\\",
        "-----BEGIN PRIVATE KEY-----",
        "pwd=,",
        "cookie:a=",
        "(a.pass,",
        "mysql '",
        "mysql; ",
        "curl -u ",
        "<pwd>"
      })
  void theLongestTextOfNearMissesOverflowsNoStack(String unit) {
    String text = unit.repeat(RecordEncoder.MAX_TEXT_BYTES / unit.length());

    assertThat(REDACTOR.redact(text, (kind, secret) -> secret)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      CARD  | paid with «4111 1111 1111 1111», «5500-0000-0000-0004» and card=«378282246310005».
      CARD  | 4111111111111112 blk_4111111111111111 blk_-4111111111111111 0.4111111111111111 1542189090588
      SSN   | ssn «078-05-1120», SSN=«078051120», but 078051120, 2027-01-0100 and 000-12-3456
      EMAIL | to <«ada.l+x@mail.example.com»>, «jürgen@example.de». Not nn/host@EXAMPLE.COM or Object@1a2b3c
      """)
  void findsPersonalData(PersonalData kind, String marked) {
    byte[] text = plain(marked).getBytes(UTF_8);
    List<SecretFinder.Finding> found = new ArrayList<>();
    kind.find(new String(text, ISO_8859_1), found);

    assertThat(found)
        .map(each -> new String(text, each.start(), each.end() - each.start(), UTF_8))
        .isEqualTo(
            Pattern.compile("«(.*?)»")
                .matcher(marked)
                .results()
                .map(match -> match.group(1))
                .toList());
  }

  /** Made-up lines of Hadoop, Spark and Linux that speak of secrets or have long numbers. */
  @Test
  void altersNothingInOrdinaryLogs() throws IOException {
    assertThat(secretsIn(Path.of("src/test/resources/redact/ordinary.log"))).isEmpty();
  }

  @Test
  void altersNothingInRealLogs() throws IOException {
    Path samples =
        Path.of(System.getProperty("logloom.source.root")).resolveSibling("shared/samples");
    assumeTrue(Files.isDirectory(samples), "The samples are not beside this checkout");
    try (Stream<Path> files = Files.walk(samples)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(secretsIn(file)).as("%s", file).isEmpty();
      }
    }
  }

  private static List<String> secretsIn(Path file) throws IOException {
    List<String> found = new ArrayList<>();
    String whole = new String(Files.readAllBytes(file), UTF_8);
    Redactor.Replacer noting = (kind, secret) -> "" + found.add(kind + " " + secret);
    for (SecretFinder finder : List.of(new Credentials(), PersonalData.CARD, PersonalData.SSN)) {
      new Redactor(finder).redact(whole, noting);
    }
    // Some rules go by the start or the end of an event.
    whole.lines().forEach(line -> REDACTOR.redact(line, noting));
    return found;
  }

  private static String plain(String marked) {
    return marked.replaceAll("[«»]", "");
  }
}
