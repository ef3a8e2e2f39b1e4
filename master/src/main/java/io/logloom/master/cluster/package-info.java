/** Where savers, collectors and programs run. The packages below launch and supervise them. */
package io.logloom.master.cluster;
