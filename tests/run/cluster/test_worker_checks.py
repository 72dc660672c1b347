from arena.run.cluster.worker_checks import Capacity, total_slots


def workers(count, machine, cores, slots):
    return [Capacity(machine, frozenset(cores), slots)] * count


def test_workers_on_one_machine_share_its_cores():
    assert total_slots(workers(3, "a", range(4), 4)) == 4


def test_a_worker_with_fewer_threads_than_cores_uses_only_those():
    assert total_slots(workers(2, "a", range(64), 1)) == 2


def test_machines_add_up_and_so_do_the_parts_that_a_batch_system_cuts_one_into():
    halves = workers(1, "a", range(4), 4) + workers(1, "a", range(4, 8), 4)
    assert total_slots(halves + workers(1, "b", range(4), 4)) == 12
