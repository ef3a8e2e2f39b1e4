package io.logloom.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What grants allow, alone and when one limits another. */
class GrantTest {
  private static final List<String> SCOPES = List.of("*", "a", "ab", "a/x", "a/y", "a/x/p", "b/x");
  private static final List<StreamId> STREAMS =
      Stream.of("a/x/p", "a/x/q", "a/y/p", "a/z/p", "ab/x/p", "b/x/p", "c/c/c")
          .map(StreamId::parse)
          .toList();

  @Test
  void aLimitedGrantAllowsExactlyWhatBothDo() {
    List<Grant> grants = new ArrayList<>(List.of(Grant.ADMIN));
    SCOPES.forEach(
        scope ->
            grants.addAll(List.of(Grant.parse("read:" + scope), Grant.parse("write:" + scope))));
    for (Grant held : grants) {
      assertThat(Grant.parse(held.toString())).isEqualTo(held);
      for (Grant limit : grants) {
        Caller caller =
            new Caller("c", Caller.Kind.DELEGATE, held.narrowedTo(limit).stream().toList());
        for (Right right : Right.values()) {
          for (StreamId stream : STREAMS) {
            assertThat(caller.may(right, stream))
                .as("%s within %s: %s of %s", held, limit, right, stream)
                .isEqualTo(held.allows(right, stream) && limit.allows(right, stream));
          }
        }
      }
    }
  }

  @Test
  void aPartOfAScopeIsNotTheWhole() {
    Caller caller = new Caller("c", Caller.Kind.SERVICE, List.of(Grant.parse("operate:a/x")));

    assertThat(caller.may(Right.OPERATE, Scope.parse("a/x/p"))).isTrue();
    assertThat(caller.may(Right.OPERATE, Scope.parse("a"))).isFalse();
    assertThat(caller.maySome(Right.OPERATE, Scope.parse("a"))).isTrue();
    assertThat(caller.maySome(Right.OPERATE, Scope.parse("ab"))).isFalse();
    assertThat(caller.maySome(Right.READ, null)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"read", "read:", "admin:shop", "see:shop", "read:shop/*", "read:a/b/c/d"})
  void aGrantThatCouldBeMisreadIsRefused(String text) {
    assertThatThrownBy(() -> Grant.parse(text)).isInstanceOf(IllegalArgumentException.class);
  }
}
