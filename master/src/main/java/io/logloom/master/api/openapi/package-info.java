/** The routes at which the API describes itself. */
package io.logloom.master.api.openapi;
