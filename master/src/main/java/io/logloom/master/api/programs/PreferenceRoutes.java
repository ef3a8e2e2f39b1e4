package io.logloom.master.api.programs;

import static io.logloom.http.Parameter.repeated;

import io.logloom.client.api.ProgramsApi.Preference;
import io.logloom.client.api.ProgramsApi.PreferenceList;
import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.core.event.Scope;
import io.logloom.http.Caller;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.programs.LevelKeys;
import io.logloom.master.cluster.programs.Preferences;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code /v3/preferences}. Each route answers with the preferences that apply to its scope. */
public final class PreferenceRoutes {
  private final Preferences preferences;

  public PreferenceRoutes(Preferences preferences) {
    this.preferences = preferences;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.PROGRAMS).explained();
    api.get("/v3/preferences", Rights.PROGRAM_VIEWER, PreferenceList.class, this::list)
        .about("listPreferences", "The levels that programs are launched with")
        .with(Parameters.ANY_SCOPE);
    api.post("/v3/preferences", Rights.SCOPE_OPERATOR, PreferenceList.class, this::set)
        .about("setPreferences", "Sets preferences")
        .with(Parameters.SCOPE)
        .with(repeated("set").required().about("system.log.level[.LOGGER]=LEVEL."));
    api.post("/v3/preferences/reset", Rights.SCOPE_OPERATOR, PreferenceList.class, this::reset)
        .about("resetPreferences", "Removes these preferences, or all of a scope")
        .with(Parameters.SCOPE, repeated("key"));
  }

  private PreferenceList list(Request request) throws IOException {
    Optional<Scope> scope = request.optional("scope", Scope::parse);
    List<Preferences.Preference> all =
        scope.isPresent() ? preferences.around(scope.get()) : preferences.all();
    return new PreferenceList(
        all.stream()
            .filter(each -> bearsOn(request.caller(), Scope.parse(each.scope())))
            .map(each -> new Preference(each.scope(), each.key(), each.value().name()))
            .toList());
  }

  private static boolean bearsOn(Caller caller, Scope scope) {
    return Stream.of(Right.READ, Right.OPERATE, Right.RUN)
        .anyMatch(right -> caller.maySome(right, scope));
  }

  private PreferenceList set(Request request) throws IOException {
    List<LoggerLevel> levels = request.atLeastOne("set").stream().map(LevelKeys::parse).toList();
    preferences.set(request.required("scope", Scope::parseMatchable), LoggerLevel.byLogger(levels));
    return list(request);
  }

  private PreferenceList reset(Request request) throws IOException {
    List<String> loggers = request.all("key").stream().map(LevelKeys::loggerOf).toList();
    preferences.reset(request.required("scope", Scope::parse), loggers);
    return list(request);
  }
}
