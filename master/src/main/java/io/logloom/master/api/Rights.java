package io.logloom.master.api;

import static io.logloom.http.AccessRule.somewhere;

import io.logloom.core.event.Scope;
import io.logloom.http.AccessRule;
import io.logloom.http.Right;

/** The access rules that routes of several classes have. */
public final class Rights {
  public static final Scope SYSTEM = new Scope("system", null, null);

  public static final AccessRule ADMIN = AccessRule.everywhere(Right.ADMIN);
  public static final AccessRule OPERATOR = AccessRule.everywhere(Right.OPERATE);
  public static final AccessRule READER = somewhere(Right.READ);
  public static final AccessRule WRITER = somewhere(Right.WRITE);
  public static final AccessRule PROGRAM_VIEWER = somewhere(Right.READ, Right.OPERATE, Right.RUN);
  public static final AccessRule PROGRAM_CONTROLLER = somewhere(Right.OPERATE, Right.RUN);
  public static final AccessRule SCOPE_OPERATOR =
      AccessRule.on(Right.OPERATE, "the scope", request -> request.required("scope", Scope::parse));

  /** Enough for a monitor, which should not be able to change anything. */
  public static final AccessRule OBSERVER =
      AccessRule.on(Right.READ, "system", request -> SYSTEM).or(OPERATOR);

  private Rights() {}
}
