/**
 * The HTTP server of the master and of the collector, on Undertow.
 *
 * <p>A {@link io.logloom.http.Route} is declared once, beside its handler:
 *
 * <pre>{@code
 * router.tagged(ApiTags.WHY)
 *     .get("/v3/why/{id}", AccessRule.somewhere(Right.READ), Explanation.class, this::explain)
 *     .takesSlot()
 *     .about("why", "Why an application failed")
 *     .with(Parameter.text("id").about("A YARN application."));
 * }</pre>
 *
 * <p>For each request, a guard identifies the {@link io.logloom.http.Caller} and checks the route's
 * {@link io.logloom.http.AccessRule}. A route that reads events then waits for a slot of {@link
 * io.logloom.http.ReadAdmission}. The handler turns the {@link io.logloom.http.Request} into a
 * record or a {@link io.logloom.http.Response}, and refuses by throwing {@link
 * io.logloom.http.ApiException}. {@link io.logloom.http.OpenApiDocument} is generated from the same
 * declarations.
 */
package io.logloom.http;
