package gpufilters.scijava;

import gpufilters.imagej.FijiHooks;
import org.scijava.Priority;
import org.scijava.plugin.Plugin;
import org.scijava.service.AbstractService;
import org.scijava.service.Service;

/**
 * Runs our start-up code in Fiji. Its priority is low and its signatures name no ImageJ type, so
 * that Fiji has patched ImageJ's classes before any is loaded from here.
 */
@Plugin(type = Service.class, priority = Priority.VERY_LOW)
public final class FijiService extends AbstractService {
  @Override
  public void initialize() {
    FijiHooks.install();
  }
}
