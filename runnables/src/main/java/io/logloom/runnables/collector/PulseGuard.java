package io.logloom.runnables.collector;

import com.google.common.net.InetAddresses;
import io.logloom.core.event.Scope;
import io.logloom.core.settings.AddressRanges;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Route;
import io.logloom.http.Router;
import java.util.List;

/** For Pulse's appenders, which have no token: some addresses may write to one namespace. */
record PulseGuard(AddressRanges senders, String namespace) implements Router.Guard {
  @Override
  public Caller admit(Route route, Request request) {
    if (!senders.allow(InetAddresses.forString(request.remoteAddress().replaceFirst("%.*", "")))) {
      throw ApiException.forbidden(
          request.remoteAddress() + " is not in " + CollectorSettings.PULSE_SENDERS.key());
    }
    if (!request.optional("namespace").orElse(namespace).equals(namespace)) {
      throw ApiException.forbidden("This port writes only to the namespace " + namespace);
    }
    return new Caller(
        "pulse",
        Caller.Kind.SERVICE,
        List.of(new Grant(Right.WRITE, new Scope(namespace, null, null))));
  }
}
