/**
 * Queries in Lucene's syntax. Lucene parses them; {@link io.logloom.search.query.QueryCompiler}
 * turns its tree into a {@link io.logloom.search.query.Condition}, which tests the rows of batches
 * directly.
 */
package io.logloom.search.query;
