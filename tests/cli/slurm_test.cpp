#include "tests/cli/child_process.h"
#include "tests/cli/command_test.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <filesystem>
#include <list>

namespace toroscope::test::slurm_command {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Debian's packages, which scripts/test unpacks beside the programs and does not install.
const fs::path kSlurm = fs::path(CLI_PROGRAM).parent_path().parent_path() / "slurm/usr";

std::string shortHostName() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    const std::string whole = name.data();
    return whole.substr(0, whole.find('.'));
}

/// Slurm listens on the address of the host's name, so that must be a loopback address.
bool hostNameIsLoopback() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    const addrinfo hints{.ai_family = AF_INET};
    addrinfo* found = nullptr;
    if (getaddrinfo(name.data(), nullptr, &hints, &found) != 0) return false;
    const auto address = ntohl(reinterpret_cast<sockaddr_in*>(found->ai_addr)->sin_addr.s_addr);
    freeaddrinfo(found);
    return address >> 24 == IN_LOOPBACKNET;
}

std::array<int, 2> twoFreePorts() {
    std::array<int, 2> ports{};
    const std::array sockets{socket(AF_INET, SOCK_STREAM, 0), socket(AF_INET, SOCK_STREAM, 0)};
    for (std::size_t index = 0; index < sockets.size(); ++index) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        EXPECT_EQ(bind(sockets[index], reinterpret_cast<sockaddr*>(&address), size), 0);
        getsockname(sockets[index], reinterpret_cast<sockaddr*>(&address), &size);
        ports[index] = ntohs(address.sin_port);
    }
    for (const int open : sockets)
        close(open);
    return ports;
}

/// A real cluster of one node, whose config, key, socket and state are all in the test's folder.
class OnSlurm : public CommandTest {
protected:
    void SetUp() override {
        if (!exists(kSlurm)) GTEST_SKIP() << "needs Slurm in build/slurm; scripts/test unpacks it";
        if (geteuid() != 0) GTEST_SKIP() << "slurmd needs root to start jobs";
        if (!fs::exists("/sys/fs/cgroup") || fs::is_empty("/sys/fs/cgroup"))
            GTEST_SKIP() << "slurmd needs the cgroup filesystem, which is not mounted";
        if (!hostNameIsLoopback())
            GTEST_SKIP() << "Slurm would listen on this host's address, which is not loopback";
        for (const auto& entry : fs::directory_iterator(kSlurm / "lib"))
            if (exists(entry.path() / "slurm-wlm")) m_plugins = entry.path() / "slurm-wlm";
        writeConfig();
        ASSERT_EQ(shell("mungekey --create --keyfile=munge.key"), 0) << folder.read("said");
        start("munged --foreground --force --key-file=\"$PWD/munge.key\" "
              "--socket=\"$PWD/munge.socket\" --pid-file=\"$PWD/munge.pid\" "
              "--seed-file=\"$PWD/munge.seed\"");
        ASSERT_TRUE(eventually([&] { return exists(folder / "munge.socket"); }));
        start("slurmctld-wlm -D");
        start(fmt::format("slurmd-wlm -D -N node -d '{}'",
                          (kSlurm / "sbin/slurmstepd-wlm").string()));
        ASSERT_TRUE(eventually([&] { return says("sinfo -h -o %T") == "idle\n"; }))
            << folder.read("daemons.log");
    }

    void TearDown() override {
        if (m_daemons.size() == 3 && !says("squeue -h").empty()) {
            shell("scancel --partition=main");
            waitForTheQueue();
        }
        while (!m_daemons.empty())
            m_daemons.pop_back();
    }

    /// With nothing of the caller's environment, which might name another cluster.
    std::string inCluster(const std::string& command) const {
        return fmt::format("cd '{0}' && exec env -i SLURM_CONF='{0}/slurm.conf' "
                           "LD_LIBRARY_PATH='{1}' PATH='{2}/bin:{2}/sbin:/usr/bin:/bin' {3}",
                           folder.path().string(), m_plugins.string(), kSlurm.string(), command);
    }

    int shell(const std::string& command) const {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): one thread
        const int status = std::system(inCluster(command + " >said 2>&1").c_str());
        return WEXITSTATUS(status);
    }

    std::string says(const std::string& command) const {
        shell(command);
        return folder.read("said");
    }

    void waitForTheQueue() const {
        EXPECT_TRUE(eventually([&] { return says("squeue -h").empty(); }))
            << folder.read("said") << folder.read("daemons.log");
    }

private:
    void start(const std::string& daemon) {
        m_daemons.emplace_back(inCluster(daemon + " >>daemons.log 2>&1"));
    }

    void writeConfig() const {
        const auto ports = twoFreePorts();
        folder.write("plugstack.conf", "");
        folder.write("slurm.conf",
                     fmt::format(R"(ClusterName=toroscope
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={0}
SlurmdPort={1}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={here}/munge.socket
PluginDir={plugins}
PlugStackConfig={here}/plugstack.conf
StateSaveLocation={here}/state
SlurmdSpoolDir={here}/spool
SlurmctldPidFile={here}/slurmctld.pid
SlurmdPidFile={here}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=node Default=YES State=UP
)",
                                 ports[0], ports[1], fmt::arg("host", shortHostName()),
                                 fmt::arg("here", folder.path().string()),
                                 fmt::arg("plugins", m_plugins.string())));
    }

    fs::path m_plugins;
    std::list<ChildProcess> m_daemons;
};

TEST_F(OnSlurm, TheArrayAndItsMergeGiveTheBytesOfOneProcessEvenAfterAShardIsLost) {
    const std::string sweep = "sweep --dims 4x4x2 --jobs 60 --vary network=torus,multi-torus "
                              "--vary load=0.5,1 --seeds 3 --baseline network=torus ";
    ASSERT_EQ(cli(sweep + "--out local.csv --runs-out local-runs.csv").exitCode, 0);
    const std::string submit =
        fmt::format(R"('{}' {} --out "it's 100%a.csv" --runs-out runs.csv --slurm --shards 3 )",
                    CLI_PROGRAM, sweep);

    EXPECT_EQ(shell(submit + "--sbatch=--partition=absent"), 2);
    EXPECT_THAT(folder.read("said"), HasSubstr("refused the shard job"));

    ASSERT_EQ(shell("scontrol update PartitionName=main State=DOWN"), 0);
    const std::string reply = says(submit + "--json");
    const auto jobs = nlohmann::json::parse(reply.substr(reply.find('{')));
    const int array = jobs["array_job"];
    EXPECT_THAT(says(fmt::format("squeue -h -o %E -j {}", jobs["merge_job"].get<int>())),
                HasSubstr(fmt::format("afterany:{}_*", array)));
    ASSERT_EQ(shell(fmt::format("scancel {}_2", array)), 0);
    ASSERT_EQ(shell("scontrol update PartitionName=main State=UP"), 0);
    waitForTheQueue();
    EXPECT_THAT(folder.read("it's 100%a.csv.slurm/merge.log"), HasSubstr("shard-2-of-3"))
        << folder.read("daemons.log");
    EXPECT_FALSE(exists(folder / "it's 100%a.csv"));

    EXPECT_EQ(shell(submit + "--seed 2"), 2);
    EXPECT_THAT(folder.read("said"), HasSubstr("another sweep"));

    ASSERT_EQ(shell(submit + "--sbatch=--dependency=singleton --sbatch=--array=%2 "
                             "--sbatch=--quiet --sbatch=--wait"),
              0)
        << folder.read("said");
    EXPECT_THAT(folder.read("it's 100%a.csv.slurm/shard-1.log"), HasSubstr("Resuming: 4 runs"));
    EXPECT_EQ(folder.read("it's 100%a.csv"), folder.read("local.csv"));
    EXPECT_EQ(folder.read("runs.csv"), folder.read("local-runs.csv"));
}

} // namespace toroscope::test::slurm_command
