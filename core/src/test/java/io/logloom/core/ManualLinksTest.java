package io.logloom.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ManualLinksTest {
  private static final Path SOURCE = Path.of(System.getProperty("logloom.source.root"));

  /** A link within the project: its file, and the heading if it names one. */
  private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<Path> pages;
    try (Stream<Path> top = Files.list(SOURCE);
        Stream<Path> docs = Files.walk(SOURCE.resolve("docs"))) {
      pages = Stream.concat(top, docs).filter(file -> file.toString().endsWith(".md")).toList();
    }
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
        Path file = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (Files.notExists(file)
            || (link.group(2) != null && !anchors(file).contains(link.group(2)))) {
          broken.add(SOURCE.relativize(page) + ": " + link.group());
        }
      }
    }

    assertThat(pages).contains(SOURCE.resolve("README.md"));
    assertThat(broken).isEmpty();
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(line -> line.replaceFirst("#+ ", "").replaceAll("[^\\w -]", "").replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }
}
