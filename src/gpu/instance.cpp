#include "gpu/instance.hpp"

#include "core/log.hpp"
#include "core/require.hpp"
#include "gpu/device_choice.hpp"

#include <cstdlib>

namespace luxel::gpu {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL log_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                           VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                           const VkDebugUtilsMessengerCallbackDataEXT* data,
                                           void* /*user*/) {
    // NVIDIA's driver 580 draws this on itself; Luxel never asks for that function.
    if (std::string_view(data->pMessage).find("vkGetPhysicalDeviceVideoEncodeQualityLevel") !=
        std::string_view::npos) {
        return VK_FALSE;
    }
    const char* name = data->pMessageIdName != nullptr ? data->pMessageIdName : "validation";
    log(LogLevel::error, std::string(name) + ": " + data->pMessage);
    return VK_FALSE;
}

vk::raii::Context open_loader() {
    try {
        return {};
    } catch (const std::runtime_error&) {
        throw no_device_error("the Vulkan loader (libvulkan1) is not installed");
    }
}

/// Runs `action`, which fails if there is no driver.
template <typename Action> auto needing_a_driver(const Action& action) {
    try {
        return action();
    } catch (const vk::LayerNotPresentError&) {
        throw DeviceError("the Vulkan validation layer cannot be loaded; install it, and name its "
                          "manifest's folder in VK_ADD_LAYER_PATH");
    } catch (const vk::SystemError& error) {
        throw no_device_error(std::string("no Vulkan driver works (") + error.what() + ")");
    }
}

vk::raii::Instance create_instance(const vk::raii::Context& loader, bool validate) {
    const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT checks{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};

    const vk::ApplicationInfo application{.pEngineName = "Luxel", .apiVersion = VK_API_VERSION_1_3};
    vk::InstanceCreateInfo info{.pApplicationInfo = &application};
    if (validate) {
        // These Vulkan headers predate VK_EXT_layer_settings, so the setting goes by environment.
        setenv("VK_LAYER_SYNCVAL_SHADER_ACCESSES_HEURISTIC", "1", 0);
        info.setPNext(&checks).setPEnabledLayerNames(layer).setPEnabledExtensionNames(extensions);
    }
    return needing_a_driver([&] { return loader.createInstance(info); });
}

vk::raii::Instance wrap_instance(const vk::raii::Context& loader, VkInstance hosts) {
    require(hosts != VK_NULL_HANDLE, "the host's instance is null");
    return {loader, hosts};
}

std::vector<vk::raii::PhysicalDevice> list_physical_devices(const vk::raii::Instance& instance) {
    auto devices = needing_a_driver([&] { return instance.enumeratePhysicalDevices(); });
    if (devices.empty()) {
        throw no_device_error("Vulkan lists no device");
    }
    return devices;
}

} // namespace

Instance::Instance(bool validate)
    : loader_(open_loader()), instance_(create_instance(loader_, validate)) {
    if (validate) {
        using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
        using Type = vk::DebugUtilsMessageTypeFlagBitsEXT;
        messenger_ = instance_.createDebugUtilsMessengerEXT(
            {.messageSeverity = Severity::eWarning | Severity::eError,
             .messageType = Type::eValidation | Type::ePerformance,
             .pfnUserCallback = log_message});
    }
    physical_devices_ = list_physical_devices(instance_);
}

Instance::Instance(VkInstance hosts)
    : loader_(open_loader()), instance_(wrap_instance(loader_, hosts), Owner::host),
      physical_devices_(list_physical_devices(instance_)) {}

} // namespace luxel::gpu
