/** Where a read's events go, and the formats in which they are written. */
package io.logloom.search.output;
