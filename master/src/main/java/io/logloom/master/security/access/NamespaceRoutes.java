package io.logloom.master.security.access;

import static io.logloom.http.Parameter.choice;
import static io.logloom.http.Parameter.text;

import com.google.common.base.Enums;
import io.logloom.client.api.AccessApi.Namespace;
import io.logloom.client.api.AccessApi.NamespaceList;
import io.logloom.core.event.Scope;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.http.access.Namespaces;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The routes that list and change the owners of namespaces. */
final class NamespaceRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(NamespaceRoutes.class);

  private final Namespaces namespaces;

  /** Those that the syslog and Pulse listeners write. */
  private final List<String> ofListeners;

  NamespaceRoutes(Namespaces namespaces, List<String> ofListeners) {
    this.namespaces = namespaces;
    this.ofListeners = ofListeners;
  }

  /** Not below /v3/namespaces, which is CDAP's. */
  void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.ACCESS);
    api.get("/v3/owners", Rights.ADMIN, NamespaceList.class, request -> list(namespaces.all()))
        .about("listOwners", "Which namespaces are a person's, and which a team's")
        .aboutAnswer("All namespaces that have been decided.");
    api.explained()
        .post("/v3/owners", Rights.ADMIN, NamespaceList.class, this::set)
        .about("setOwner", "Gives a namespace to the person of that name, or takes it from them")
        .with(text("namespace").required(), choice("kind", "person", "team").required())
        .aboutAnswer("The namespace that was changed.");
  }

  private NamespaceList set(Request request) throws IOException {
    Scope scope = request.required("namespace", Scope::parseMatchable);
    Namespaces.Kind kind = request.required("kind", NamespaceRoutes::kind);
    if (scope.application() != null) {
      throw new IllegalArgumentException("Give a whole namespace, got '" + scope + "'");
    }
    if (kind == Namespaces.Kind.PERSON && ofListeners.contains(scope.namespace())) {
      throw new IllegalArgumentException(
          "collector.syslog.namespace or collector.pulse.namespace names %s, so it stays a team's"
              .formatted(scope));
    }
    Namespaces.Entry entry =
        new Namespaces.Entry(scope.namespace(), kind, request.caller().name() + " said so");
    namespaces.overrule(entry);
    LOG.info("Changed whose a namespace is: {}", entry);
    return list(List.of(entry));
  }

  private static Namespaces.Kind kind(String text) {
    return Enums.getIfPresent(Namespaces.Kind.class, text.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(
            () -> new IllegalArgumentException("expected person or team, got '" + text + "'"));
  }

  private static NamespaceList list(List<Namespaces.Entry> entries) {
    return new NamespaceList(
        entries.stream()
            .map(each -> new Namespace(each.namespace(), each.kind().name(), each.reason()))
            .toList());
  }
}
