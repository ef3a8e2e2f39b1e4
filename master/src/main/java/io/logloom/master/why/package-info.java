/**
 * Says why a YARN application failed.
 *
 * <p>There are three sources: the ResourceManager, which forgets applications and keeps nothing of
 * their containers; Logloom's record of a run that it launched; and the logs, both the
 * application's own and what daemons and clients wrote about it. Any one of them is enough for an
 * answer. {@link io.logloom.master.why.FailureAnalyzer} combines them into an {@link
 * io.logloom.client.api.Explanation}.
 */
package io.logloom.master.why;
