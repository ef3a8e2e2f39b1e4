package io.logloom.runnables.pipeline.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.settings.Settings;
import io.logloom.runnables.pipeline.config.PipelineValidator.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineValidatorTest {
  private static final String GOOD =
      """
      <configuration>
        <contextName>audit</contextName>
        <property name="log.process.pipeline.event.delay.ms" value="${delay:-7}"/>
        <appender name="files" class="io.cdap.cdap.logging.plugins.RollingLocationLogAppender">
          <basePath>base</basePath>
          <filePath>instanceId.log</filePath>
          <dirPermissions>700</dirPermissions>
          <filePermissions>rw-r-----</filePermissions>
          <rollingPolicy class="co.cask.cdap.logging.plugins.FixedWindowRollingPolicy">
            <fileNamePattern>instanceId.log.%i</fileNamePattern>
            <maxIndex>3</maxIndex>
          </rollingPolicy>
          <triggeringPolicy class="io.cdap.cdap.logging.plugins.SizeBasedTriggeringPolicy">
            <maxFileSize>1MB</maxFileSize>
          </triggeringPolicy>
          <encoder><pattern>%m%n</pattern><immediateFlush>false</immediateFlush></encoder>
        </appender>
        <root level="INFO">
          <appender-ref ref="files"/>
        </root>
      </configuration>
      """;

  private PipelineValidator checker;

  @BeforeEach
  void create() throws Exception {
    checker =
        new PipelineValidator(
            Settings.of(Map.of("log.pipeline.audit.delay", "9")), new PipelineLibraries(List.of()));
  }

  @Test
  void aGoodFileGetsItsNameAndItsOwnSettings() throws Exception {
    Verdict verdict = check("a.xml", "\uFEFF" + GOOD.replace("\n", "\r\n"));

    assertThat(verdict.findings()).isEmpty();
    assertThat(verdict.definition().name()).isEqualTo("audit");
    assertThat(verdict.definition().settings())
        .containsEntry("log.process.pipeline.event.delay.ms", "9")
        .containsEntry("log.process.pipeline.checkpoint.interval.ms", "10000");
    assertThat(check("plain.xml", "<configuration/>").definition().name()).isEqualTo("plain");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          </basePath>               | </base>            | 5  | must be terminated
          plugins.RollingLocation   | plugins.Missing    | 4  | ClassNotFoundException
          plugins.SizeBased         | plugins.Missing    | 13 | ClassNotFoundException
          maxIndex                  | maxIdx             | 11 | unknown property [maxIdx]
          >3<                       | >three<            | 11 | three
          1MB                       | 1 ton              | 14 | a size such as 50MB
          .log.%i                   | .log               | 9  | must be a name with %i
          <basePath>base</basePath> | ``                 | 4  | needs basePath
          >700<                     | >999<              | 4  | needs dirPermissions
          %m%n                      | %nonsense          | 16 | nonsense
          ref="files"               | ref="file"         | 19 | [file]
          name="files"              | ``                 | 4  | name
          INFO                      | LOUD               | 18 | 'LOUD' is not a level
          ${delay:-7}               | -1                 | 3  | it must be a whole number
          >audit<                   | >cdap<             | 2  | built-in
          >audit<                   | >../up<            | 2  | must have 1 to 100
          configuration             | settings           | 1  | configuration
          <root                     | <if condition="true"><then/></if><root | 18 | condition
          """)
  void aMistakeIsReportedWithItsLine(String good, String bad, int line, String words)
      throws Exception {
    Verdict verdict = check("a.xml", GOOD.replace(good, bad));

    assertThat(verdict.definition()).isNull();
    assertThat(verdict.findings().stream().filter(Diagnostic::mistake).map(Diagnostic::toString))
        .anySatisfy(text -> assertThat(text).startsWith("a.xml:" + line + ": ").contains(words));
  }

  @Test
  void aRepeatedNameIsReportedWithBothPlaces() throws Exception {
    check("a.xml", GOOD);

    assertThat(check("audit.xml", "<configuration/>").findings())
        .singleElement()
        .hasToString("audit.xml:1: The name 'audit' is already taken by a.xml:2");
  }

  @Test
  void anEmptyOrHugeFileIsRefused() throws Exception {
    assertThat(check("empty.xml", "").definition()).isNull();
    assertThat(check("huge.xml", GOOD + " ".repeat(1 << 20)).findings().toString())
        .contains("larger than 1 MiB");
  }

  @Test
  void aCheckTouchesNoFileOfAnAppender(@TempDir Path directory) throws Exception {
    Path live = Files.writeString(directory.resolve("live.log"), "kept");

    Verdict verdict =
        check(
            "a.xml",
            """
            <configuration>
              <appender name="a" class="ch.qos.logback.core.FileAppender">
                <file>%s</file><append>false</append><encoder><pattern>m</pattern></encoder>
              </appender>
              <appender name="b" class="ch.qos.logback.core.rolling.RollingFileAppender">
                <rollingPolicy class="ch.qos.logback.core.rolling.TimeBasedRollingPolicy">
                  <fileNamePattern>%s/new/%%d.log</fileNamePattern>
                </rollingPolicy>
                <encoder><pattern>m</pattern></encoder>
              </appender>
              <root><appender-ref ref="a"/><appender-ref ref="b"/></root>
            </configuration>
            """
                .formatted(live, directory));

    assertThat(verdict.findings()).isEmpty();
    assertThat(live).hasContent("kept");
    assertThat(directory.resolve("new")).doesNotExist();
  }

  private Verdict check(String file, String xml) throws InterruptedException {
    return checker.check(file, xml.getBytes(UTF_8));
  }
}
