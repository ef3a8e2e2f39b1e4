/** The routes of CDAP's API, in CDAP's shapes, on top of what Logloom's own routes use. */
package io.logloom.master.cdap;
