#include "every_header.hpp"

#if defined(__cpp_exceptions) || defined(__cpp_rtti)
#error "This program must be built without exceptions and RTTI."
#endif

namespace {

struct CountingHost : ploy::Host {
    void start(ploy::ActionContext& /*context*/) override { ++starts; }
    int starts = 0;
};

}  // namespace

int main() {
    if (ploy::load_domain_from_memory(R"({"ploy": 1,,})")) return 1;
    const auto domain = ploy::load_domain("samples/sentry.ploy.json");
    if (!domain) return 2;
    ploy::Agent agent(*domain);
    const auto alive = domain->fact<bool>("intruder_alive").value();
    CountingHost host;
    if (!agent.set(alive, true) || !agent.tick(0.1, &host) || agent.tick(-1)) return 3;
    return host.starts == 1 && agent.get(alive) ? 0 : 4;
}
