/**
 * Says why a YARN application failed.
 *
 * <p>There are three witnesses: the ResourceManager, which forgets applications and keeps nothing
 * of their containers; Logloom's record of a run that it launched; and the logs, both the
 * application's own and what daemons and clients wrote about it. Any one of them is enough for an
 * answer. {@link io.logloom.master.why.FailureAnalyzer} hears them, and makes the {@link
 * io.logloom.master.why.Explanation}.
 */
package io.logloom.master.why;
