// Calls that fail when a countdown runs out.

#include "faults/chain.hpp"
#include "faults/faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <vector>

namespace luxel::faults {
namespace {

std::string text_of(const std::string& name) {
    const char* value = std::getenv(("LUXEL_FAULT_" + name).c_str());
    return value != nullptr ? value : "";
}

std::int64_t number_of(const std::string& name, std::int64_t otherwise) {
    return text_of(name).empty() ? otherwise : std::stoll(text_of(name));
}

struct FromEnvironment : Settings {
    FromEnvironment() {
        const std::int64_t strikes = number_of("STRIKES", never);
        allocations.arm(number_of("ALLOCATIONS", never), strikes);
        creations.arm(number_of("CREATIONS", never), strikes);
        submissions.arm(number_of("SUBMISSIONS", never));
        acquires.arm(number_of("ACQUIRES", never), strikes);
        presents.arm(number_of("PRESENTS", never), strikes);
        loss = static_cast<Loss>(number_of("LOSS", 0));
        budget = number_of("BUDGET", never);
        swapchain_result = static_cast<std::int32_t>(number_of("SWAPCHAIN_RESULT", 0));
        memory = text_of("MEMORY");
        least_limits = number_of("LEAST_LIMITS", 0) != 0;
        largest_buffer = static_cast<std::uint64_t>(number_of("LARGEST_BUFFER", 0));
        changes_surface = number_of("CHANGES_SURFACE", 0) != 0;
        hidden_extension = text_of("HIDDEN_EXTENSION");
        weak_format = static_cast<std::int32_t>(number_of("WEAK_FORMAT", 0));
        missing_format_features =
            static_cast<std::uint32_t>(number_of("MISSING_FORMAT_FEATURES", 0));
        times_submissions = number_of("TIMES_SUBMISSIONS", 0) != 0;
    }
};

std::atomic<double> longest_milliseconds = 0.0;

VkResult timed_submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo2* submits,
                      VkFence fence) {
    const auto start = std::chrono::steady_clock::now();
    const VkResult result = LUXEL_NEXT(vkQueueSubmit2, queue, count, submits, fence);
    reinterpret_cast<PFN_vkQueueWaitIdle>(next_function(queue, "vkQueueWaitIdle"))(queue);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    longest_milliseconds = std::max<double>(longest_milliseconds, time.count());
    return result;
}

void destroy_device(VkDevice device, const VkAllocationCallbacks* allocator) {
    if (settings().times_submissions) {
        fmt::print(stderr, "longest submission: {:.1f} ms\n", longest_milliseconds.exchange(0.0));
    }
    LUXEL_NEXT(vkDestroyDevice, device, allocator);
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo2* submits, VkFence fence) {
    if (!settings().submissions.strikes_now()) {
        return settings().times_submissions
                   ? timed_submit(queue, count, submits, fence)
                   : LUXEL_NEXT(vkQueueSubmit2, queue, count, submits, fence);
    }
    if (settings().loss == Loss::at_submission) {
        return VK_ERROR_DEVICE_LOST;
    }
    std::vector<VkSubmitInfo2> emptied(submits, submits + count);
    for (VkSubmitInfo2& info : emptied) {
        info.commandBufferInfoCount = 0;
    }
    return LUXEL_NEXT(vkQueueSubmit2, queue, count, emptied.data(), fence);
}

VkResult wait_for_fences(VkDevice device, std::uint32_t count, const VkFence* fences, VkBool32 all,
                         std::uint64_t timeout) {
    const VkResult result = LUXEL_NEXT(vkWaitForFences, device, count, fences, all, timeout);
    return settings().submissions.has_struck() && settings().loss != Loss::silent
               ? VK_ERROR_DEVICE_LOST
               : result;
}

/// A result that is no error comes with an image.
VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, std::uint64_t timeout,
                 VkSemaphore semaphore, VkFence fence, std::uint32_t* index) {
    const auto forced = settings().acquires.strikes_now()
                            ? static_cast<VkResult>(settings().swapchain_result.load())
                            : VK_SUCCESS;
    if (forced != VK_SUCCESS && forced != VK_SUBOPTIMAL_KHR) {
        return forced;
    }
    const VkResult result =
        LUXEL_NEXT(vkAcquireNextImageKHR, device, swapchain, timeout, semaphore, fence, index);
    return result == VK_SUCCESS ? forced : result;
}

/// A present that fails still waits for its semaphores, and gives the image back.
VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
    const VkResult result = LUXEL_NEXT(vkQueuePresentKHR, queue, info);
    return settings().presents.strikes_now()
               ? static_cast<VkResult>(settings().swapchain_result.load())
               : result;
}

} // namespace

Settings& settings() {
    static FromEnvironment current;
    return current;
}

#define LUXEL_CREATION(name)                                                                       \
    LUXEL_HOOK(name, [](VkDevice device, auto... arguments) {                                      \
        return settings().creations.strikes_now() ? VK_ERROR_OUT_OF_HOST_MEMORY                    \
                                                  : LUXEL_NEXT(name, device, arguments...);        \
    })

Hooks failure_hooks() {
    return {LUXEL_HOOK(vkDestroyDevice, destroy_device),
            LUXEL_HOOK(vkQueueSubmit2, submit),
            LUXEL_HOOK(vkWaitForFences, wait_for_fences),
            LUXEL_HOOK(vkAcquireNextImageKHR, acquire),
            LUXEL_HOOK(vkQueuePresentKHR, present),
            LUXEL_CREATION(vkAllocateCommandBuffers),
            LUXEL_CREATION(vkAllocateDescriptorSets),
            LUXEL_CREATION(vkBindBufferMemory),
            LUXEL_CREATION(vkBindImageMemory),
            LUXEL_CREATION(vkCreateAccelerationStructureKHR),
            LUXEL_CREATION(vkCreateBuffer),
            LUXEL_CREATION(vkCreateCommandPool),
            LUXEL_CREATION(vkCreateComputePipelines),
            LUXEL_CREATION(vkCreateDescriptorPool),
            LUXEL_CREATION(vkCreateDescriptorSetLayout),
            LUXEL_CREATION(vkCreateFence),
            LUXEL_CREATION(vkCreateGraphicsPipelines),
            LUXEL_CREATION(vkCreateImage),
            LUXEL_CREATION(vkCreateImageView),
            LUXEL_CREATION(vkCreatePipelineCache),
            LUXEL_CREATION(vkCreatePipelineLayout),
            LUXEL_CREATION(vkCreateQueryPool),
            LUXEL_CREATION(vkCreateRayTracingPipelinesKHR),
            LUXEL_CREATION(vkCreateSampler),
            LUXEL_CREATION(vkCreateShaderModule),
            LUXEL_CREATION(vkMapMemory)};
}

} // namespace luxel::faults
