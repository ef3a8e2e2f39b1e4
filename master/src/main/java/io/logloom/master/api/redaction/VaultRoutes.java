package io.logloom.master.api.redaction;

import static io.logloom.http.AccessRule.somewhere;
import static io.logloom.http.Parameter.integer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.StoreApi.DigestQuery;
import io.logloom.client.api.StoreApi.VaultRead;
import io.logloom.client.api.StoreApi.VaultReads;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.redact.ValueKey;
import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.logs.EventResponses;
import io.logloom.master.api.logs.ReadParameters;
import io.logloom.master.api.logs.ScopeLookup;
import io.logloom.search.VaultReader;
import io.logloom.search.plan.Selection;
import io.logloom.store.vault.ChainStore;
import io.logloom.store.vault.Vault;
import java.io.IOException;
import java.time.InstantSource;
import java.util.stream.Stream;

/**
 * Shows auditors what redaction has taken out, and records each time that it does. What they look
 * for may itself be secret, so it comes in the body and never in the URL.
 */
public final class VaultRoutes {
  private static final int MAX_BODY_BYTES = 16 << 10;
  private static final int DEFAULT_LIMIT = 100;
  private static final int MAX_READS = 10_000;
  private static final AccessRule AUDITOR = AccessRule.everywhere(Right.AUDIT);

  private final Vault vault;
  private final VaultReader originals;
  private final ChainStore chains;
  private final ScopeLookup scopes;
  private final InstantSource clock;

  public VaultRoutes(
      Vault vault,
      VaultReader originals,
      ChainStore chains,
      ScopeLookup scopes,
      InstantSource clock) {
    this.vault = vault;
    this.originals = originals;
    this.chains = chains;
    this.scopes = scopes;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.REDACTION);
    api.post("/v3/vault/search", somewhere(Right.AUDIT), this::search)
        .takesSlot()
        .about(
            "searchVault", "The originals that match a query, newest first. The read is recorded")
        .with(Parameters.TARGET, Parameters.SINCE, Parameters.UNTIL, Parameters.EVENT_FORMAT)
        .with(integer(ReadParameter.LIMIT).orElse(DEFAULT_LIMIT))
        .accepts(Payload.TEXT.about("The query."))
        .answers(Parameters.EVENTS);
    // The query finds a value in every namespace, so it would confirm a guess at anybody's secret.
    api.post("/v3/vault/digests", AUDITOR, DigestQuery.class, this::digests)
        .about(
            "digestValue",
            "The query that finds the events from which a value was taken out. The read is recorded")
        .accepts(Payload.TEXT.about("The value."));
    api.get("/v3/vault/reads", AUDITOR, VaultReads.class, this::reads)
        .about("listVaultReads", "Who has read the vault, newest first")
        .with(integer(ReadParameter.LIMIT).orElse(DEFAULT_LIMIT));
  }

  private Response search(Request request) throws IOException {
    String query = bodyOf(request);
    ReadParameters parameters =
        new ReadParameters(request, query, Right.AUDIT, scopes, clock.instant());
    Selection selection = parameters.selection();
    parameters.checkTarget(scopes);
    int limit = request.integer(ReadParameter.LIMIT, DEFAULT_LIMIT, 0, Integer.MAX_VALUE);
    Response answer =
        EventResponses.of(
            request, selection.condition(), limit, sink -> originals.read(selection, sink));
    String bounds =
        Stream.of(
                ReadParameter.TARGET,
                ReadParameter.LEVEL,
                ReadParameter.SINCE,
                ReadParameter.UNTIL,
                ReadParameter.AFTER)
            .flatMap(name -> request.optional(name).map(value -> " " + name + "=" + value).stream())
            .collect(joining());
    record(request, "search '" + query + "'" + bounds + " limit=" + limit);
    return answer;
  }

  private DigestQuery digests(Request request) throws IOException {
    String value = bodyOf(request);
    if (value.isEmpty()) {
      throw ApiException.badRequest("Send the value as the body");
    }
    String query = ValueKey.query(chains.keysOf(value));
    record(request, "digests " + query);
    return new DigestQuery(query);
  }

  private VaultReads reads(Request request) throws IOException {
    return new VaultReads(
        vault.reads(request.integer(ReadParameter.LIMIT, DEFAULT_LIMIT, 1, MAX_READS)).stream()
            .map(read -> new VaultRead(read.time(), read.user(), read.what()))
            .toList());
  }

  private void record(Request request, String what) throws IOException {
    vault.record(
        new Vault.Read(IsoTimeWriter.format(clock.millis()), request.caller().name(), what));
  }

  private static String bodyOf(Request request) throws IOException {
    return new String(request.body(MAX_BODY_BYTES).readAllBytes(), UTF_8);
  }
}
